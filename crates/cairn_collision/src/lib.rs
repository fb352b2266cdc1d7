//! Shapes, mass properties, bounding volumes and contact manifolds for the Cairn physics engine
