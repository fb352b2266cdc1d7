//! The physics of the scene: a cliff, six bodies and five joints.
//!
//! The cliff top slopes towards its edge, and nothing ties anyone to it. T1 lies flat and would
//! slide off with the three below, and T2 alone cannot stop that. It takes T3's boots as well.

use bevy::prelude::*;
use bevy_cairn::prelude::*;
use cairn_examples::BuildScene;

use crate::{
    conditions::{self, Conditions, slipping_grip},
    stances::{self, Stance},
};

/// Of each figure, in kg.
pub const MASS: f32 = 70.0;
pub const CLIFF_SIZE: Vec3 = Vec3::new(16.0, 34.0, 3.4);
const SLOPE: f32 = 12_f32.to_radians();

/// Each figure's name, its stance, and its coefficient of friction on the rock.
const FIGURES: [(&str, &Stance, f32); 6] = [
    ("T3", &stances::LEANING_BACK, 0.95),
    ("T2", &stances::SITTING, 0.5),
    ("T1", &stances::LYING, 0.05),
    ("B1", &stances::HANGING, 0.6),
    ("B2", &stances::KICKING, 0.6),
    ("B3", &stances::FLAILING, 0.6),
];
/// T1's place in the chain.
const AT_THE_EDGE: usize = 2;
/// B3's.
pub const LAST: usize = FIGURES.len() - 1;

#[derive(Component)]
pub struct Cliff;

#[derive(Component)]
pub struct Figure {
    /// From 0 for T3 to 5 for B3.
    pub index: usize,
    pub stance: &'static Stance,
}

/// The joint from the figure of this index to the next.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grip(pub usize);

impl Grip {
    /// The one by which B1 hangs from T1.
    pub const OF_B1: Self = Self(AT_THE_EDGE);
}

/// Trigger this to open B1's hands.
#[derive(Event)]
pub struct LetGo;

/// The cliff top's own axes. The origin is on its edge, and x points downhill.
pub fn cliff_top() -> Transform {
    Transform::from_rotation(Quat::from_rotation_z(-SLOPE))
}

pub fn cliff_centre() -> Transform {
    cliff_top() * Transform::from_translation(CLIFF_SIZE * Vec3::new(-0.5, -0.5, 0.0))
}

pub fn plugin(app: &mut App) {
    // Asleep, the chain would hold whatever the forces were.
    app.insert_resource(PhysicsSettings::default().with_sleeping(false))
        .init_resource::<Conditions>()
        .add_systems(FixedUpdate, conditions::apply)
        .add_systems(Startup, spawn_cliff)
        .add_systems(BuildScene, spawn_chain)
        .add_observer(let_go);
}

fn spawn_cliff(mut commands: Commands) {
    let collider = Collider::from(Cuboid::from_size(CLIFF_SIZE));
    commands.spawn((Cliff, collider, Friction::default(), cliff_centre()));
}

/// Where each figure's stance has its origin, so that their grips meet.
fn places() -> [Transform; 6] {
    let stance = |index: usize| FIGURES[index].1;
    let mut places = [cliff_top(); 6];
    for index in (0..AT_THE_EDGE).rev() {
        let offset = stance(index + 1).upper_grip - stance(index).lower_grip;
        places[index] = places[index + 1] * Transform::from_translation(offset);
    }
    for index in AT_THE_EDGE + 1..FIGURES.len() {
        let grip = places[index - 1] * stance(index - 1).lower_grip;
        places[index] = Transform::from_translation(grip - stance(index).upper_grip);
    }
    places
}

fn spawn_chain(mut commands: Commands) {
    let mut above: Option<(Entity, &str)> = None;
    for (index, place) in places().into_iter().enumerate() {
        let (name, stance, friction) = FIGURES[index];
        let figure = commands.spawn((
            Name::new(name),
            Figure { index, stance },
            RigidBody::Dynamic,
            Collider::from(Cuboid::from_size(stance.size)),
            ColliderDensity::default(),
            // A pair has the geometric mean of its two, and the rock's is normally 1.
            Friction::new(friction * friction),
            place * Transform::from_translation(stance.centre),
        ));
        let figure = figure.id();
        let Some((upper, upper_name)) = above.replace((figure, name)) else {
            continue;
        };
        let (grip, hands) = (Grip(index - 1), place * stance.upper_grip);
        let mut joint = commands.spawn((Name::new(format!("{upper_name}–{name}")), grip));
        if grip == Grip::OF_B1 {
            joint.insert(slipping_grip(upper, figure, hands));
        } else {
            joint.insert(SphericalJoint::new(upper, figure).with_anchor(hands));
        }
    }
}

fn let_go(_: On<LetGo>, grips: Query<(Entity, &Grip)>, mut commands: Commands) {
    for (entity, &grip) in &grips {
        if grip == Grip::OF_B1 {
            commands.entity(entity).insert(JointDisabled);
        }
    }
}
