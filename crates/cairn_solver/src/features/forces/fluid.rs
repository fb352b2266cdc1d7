//! Drag and buoyancy.

use cairn_collision::Shape;
use cairn_math::{Real, Vector};

use super::Forcing;
use crate::features::fields::{Field, FieldKind, Fields, Region};
use crate::precision::{narrow, wide};
use crate::state::Load;
use crate::state::body::{Bodies, Kinematics};

/// A body with a shape, as a fluid meets it.
struct Swimmer<'a> {
    shape: &'a Shape,
    motion: Kinematics,
    /// From its origin to its centre of mass, in its axes.
    center: Vector,
    thickness: f32,
    inverse_mass: f32,
    drag_coefficient: f32,
}

/// Adds the forces of air and water on a body, under this `gravity`.
pub(crate) fn immerse(
    forcing: &mut Forcing,
    fields: &Fields,
    store: &Bodies,
    body: u32,
    gravity: Vector,
    dt: f32,
) {
    let Some(collider) = &store.colliders[body as usize] else {
        return;
    };
    let swimmer = Swimmer {
        shape: &collider.shape,
        motion: store.kinematics(body),
        center: store.centers[body as usize],
        thickness: store.thickness(body),
        inverse_mass: store.inverse_mass(body),
        drag_coefficient: store
            .dynamics(body)
            .drag_coefficient
            .unwrap_or(match collider.shape {
                Shape::Sphere { .. } => 0.47,
                Shape::Cuboid { .. } => 1.05,
                // Those of long bars, seen end on.
                Shape::Rectangle { radius: 0.0, .. } => 2.0,
                ref shape if shape.is_planar() => 1.2,
                _ => 0.8,
            }),
    };
    // Where waters overlap, they share the body.
    let mut dry = 1.0;
    for field in fields.acting_on(store, body) {
        dry -= swimmer.float(forcing, field, dry, gravity, dt);
    }
    for field in fields.acting_on(store, body) {
        if let FieldKind::Air { density, wind } = field.kind
            && let Some(strength) = field.strength_at(swimmer.motion.position)
        {
            swimmer.drag(
                forcing,
                density * strength * dry,
                field.to_world(wind.into()),
            );
        }
    }
}

impl Swimmer<'_> {
    fn drag(&self, forcing: &mut Forcing, density: f32, flow: Vector) {
        let way = self.motion.rotation.unrotate(self.motion.linear - flow);
        let area = self.shape.cross_section(way.into());
        forcing.add_drag(
            0.5 * density * self.drag_coefficient * area * self.inverse_mass,
            flow,
        );
    }

    /// Returns the share of the body that this field wets, of at most `dry`.
    fn float(
        &self,
        forcing: &mut Forcing,
        field: &Field,
        dry: f32,
        gravity: Vector,
        dt: f32,
    ) -> f32 {
        let FieldKind::Water {
            density,
            current,
            damping,
        } = field.kind
        else {
            return 0.0;
        };
        let at = field.to_local(self.motion.position);
        let Some((up, depth)) = surface(field.region, at) else {
            return 0.0;
        };
        let up = self.motion.rotation.unrotate(field.to_world(up));
        let (volume, moment) = self
            .shape
            .submerged(wide(up), (self.center.dot(up) + depth).into());
        if volume <= 0.0 {
            return 0.0;
        }
        let whole = self.shape.mass_properties(1.0).mass;
        let wet = (volume as f32 / whole).min(dry);
        let arm = self
            .motion
            .rotation
            .rotate(narrow(moment / volume) - self.center);
        forcing.add(
            Load::at(gravity * -(density * wet * whole), arm),
            self.inverse_mass,
        );

        let flow = field.to_world(current.into()) * field.falloff.at(at.length());
        self.drag(forcing, density * wet, flow);
        // A float is a spring. Damping of its stiffness times the step makes that implicit, and
        // so stable for a body of any lightness.
        let lightness = density * whole * self.inverse_mass;
        let stiffness = lightness * gravity.length() / (2.0 * self.thickness);
        let rate = damping * lightness * wet + (stiffness * dt).or_zero(wet < 0.999);
        forcing.damping = forcing.damping.map(|own| own + rate);
        forcing.acceleration += flow * rate;
        wet
    }
}

/// The way up and the depth at a point, in a field's axes, if it is in or above the water.
fn surface(region: Region, at: Vector) -> Option<(Vector, f32)> {
    match region {
        Region::Everywhere => Some((Vector::Y, -at.y)),
        Region::Sphere(radius) => Some((at.normalize_or(Vector::Y), radius - at.length())),
        Region::Cuboid(size) => (region.contains(Vector {
            y: at.y.min(0.0),
            ..at
        }))
        .then_some((Vector::Y, 0.5 * size.y - at.y)),
    }
}
