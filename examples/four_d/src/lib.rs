//! What the 4D examples share, on top of the 3D ones: the ground, the slice's keys, and the mouse.

mod ground;
mod keys;
mod labels;
mod mouse;

use bevy::prelude::*;
use bevy_cairn::{four_d::*, prelude::*};
pub use cairn_examples::{BuildScene, Orbit, Reset, hex, scene_window};
use cairn_examples::{ExamplePlugin, Shot, matte};

pub use crate::{keys::hint_and_keys, labels::Label4d};

/// Everything in a 4D example but its scene, which goes in the [`BuildScene`] schedule.
pub struct Example4dPlugin {
    /// The window's title.
    pub title: &'static str,
    /// Where the camera starts, in the slice.
    pub view: Orbit,
    /// The solver's substeps.
    pub substeps: u32,
    /// The mass of the hypersphere that the right mouse button fires, in kg.
    pub shot_mass: f32,
}

impl Plugin for Example4dPlugin {
    fn build(&self, app: &mut App) {
        let shot = Shot {
            radius: 0.4,
            mass: self.shot_mass,
            speed: 25.0,
        };
        app.add_plugins(ExamplePlugin {
            title: self.title,
            view: self.view,
            sun: Vec3::new(-0.6, 0.9, 0.7),
            shot,
        })
        .add_plugins((Physics4dPlugin::default(), CrossSectionPlugin::default()))
        .add_plugins((ground::plugin, keys::plugin, labels::plugin, mouse::plugin))
        .insert_resource(mouse::Shot4d(shot))
        .add_observer(paint)
        .add_systems(BuildScene, clear_scene);
        app.world_mut().remove_resource::<Shot>();
        app.world_mut().resource_mut::<PhysicsSettings>().substeps = self.substeps;
    }
}

/// A dynamic body that is drawn in the colour `0xRRGGBB`.
pub fn solid(shape: Shape4d, mass: f32, rgb: u32) -> impl Bundle {
    (
        RigidBody4d::Dynamic,
        Collider4d::new(shape).with_mass(mass),
        CrossSection::new(hex(rgb)),
    )
}

/// The rotation by `degrees` in a plane.
pub fn turn(plane: Bivector, degrees: f32) -> Rotor {
    Rotor::from_plane_angles(plane * degrees.to_radians())
}

/// Takes the xy plane to yw: a wheel that rolls along w.
pub fn wheel_basis() -> Rotor {
    turn(Bivector::XY, 90.0) * turn(Bivector::YW, 90.0)
}

/// The velocities of a shape at `pose` that turns at `spin` about a `pivot` at rest.
pub fn turning_about(
    shape: &Shape4d,
    pose: Pose4d,
    pivot: Vec4,
    spin: Bivector,
) -> impl Bundle + use<> {
    let arm = pose * shape.mass_properties(1.0).center - pivot;
    (
        LinearVelocity4d(spin.at(arm.into()).into()),
        AngularVelocity4d(spin),
    )
}

type BodyOrJoint = Or<(With<RigidBody4d>, With<Joint4d>)>;

/// It sees only the last scene, since the new one's commands wait for the schedule's end.
fn clear_scene(scene: Query<Entity, BodyOrJoint>, mut commands: Commands) {
    for entity in &scene {
        commands.entity(entity).try_despawn();
    }
}

/// A section's colours are in its mesh, so one white material serves all.
fn paint(
    added: On<Add, CrossSection>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut white: Local<Option<Handle<StandardMaterial>>>,
    mut commands: Commands,
) {
    let white = white.get_or_insert_with(|| {
        materials.add(StandardMaterial {
            perceptual_roughness: 0.55,
            ..matte(Color::WHITE)
        })
    });
    commands
        .entity(added.entity)
        .try_insert(MeshMaterial3d(white.clone()));
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/four-d.md")]
struct Manual;
