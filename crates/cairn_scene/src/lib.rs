//! Scene files for the Cairn physics engine, and the cairn-run program
