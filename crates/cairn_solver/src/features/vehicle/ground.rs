//! Finds the ground under each wheel, by a cast of its shape.
//!
//! The cast is made where the wheel will be when the step ends, and the ground is taken to be the chord
//! from where it is now. So a kerb lifts a fast wheel by its height, wherever in the step it comes. The
//! tangent at the kerb's edge would be a ramp.

use cairn_collision::query::{Found, Sweep};
use cairn_collision::{Placed, Pose};
use cairn_common::BodyKind;
use cairn_math::glam::{DMat3, DVec3};
use cairn_math::{Quaternion, Vector};
use smallvec::SmallVec;

use super::Wheel;
use super::car::{Car, Rolling};
use super::litter::{Blow, Litter};
use super::tyres::Patch;
use crate::collide::QueryHit;
use crate::features::footing::{Surroundings, bearing_share};
use crate::position::Position;
use crate::precision::{narrow, wide};
use crate::state::SectorAabb;
use crate::state::body::Material;
use crate::tuning::features::{
    LEAST_CHORD, LEAST_SQUARENESS, MOST_LEANING, USUAL_GRAVITY, YIELDING,
};

/// What a vehicle's wheels meet in one step.
pub(crate) struct Road {
    pub(super) index: usize,
    /// Each one's steering, and its ground.
    pub(super) wheels: SmallVec<[(Quaternion, Option<Ground>); 4]>,
    pub(super) blows: Vec<Blow>,
    pub(super) reach: SectorAabb,
}

pub(super) struct Ground {
    pub hit: QueryHit,
    pub patch: Patch,
    /// See [`Rolling::track`].
    pub track: Option<(DVec3, Vector)>,
    /// What lies between the tyre and the ground.
    pub litter: Option<Litter>,
}

/// A wheel as the step begins, in the world.
pub(super) struct Hub<'a> {
    pub around: Surroundings<'a>,
    pub body: u32,
    pub wheel: &'a Wheel,
    pub rolling: &'a Rolling,
    /// Of its centre when it hangs free.
    pub hanging: DVec3,
    pub velocity: Vector,
    pub up: DVec3,
    axle: DVec3,
    /// Its share of the body's usual weight, in N.
    pub weight: f32,
}

impl Road {
    pub(super) fn find(around: Surroundings, index: usize, body: u32, car: &Car, dt: f32) -> Self {
        let store = &around.state.bodies;
        let (motion, origin) = (store.kinematics(body), store.origin(body).exact());
        let weight = car.sprung_mass(around.state, body) * USUAL_GRAVITY;
        let up = wide(motion.rotation.rotate(Vector::Y)).normalize();
        let mut hubs = SmallVec::<[(Quaternion, Hub); 4]>::new();
        for (wheel, rolling, controls) in car.each_wheel() {
            let angle = car.settings.steering_angle(wheel, controls.steering);
            let steering = Quaternion::from_rotation_vector(Vector::Y * angle);
            let axle = wide((motion.rotation * steering).rotate(Vector::X));
            let hanging = origin + wide(motion.rotation.rotate(wheel.position.into()));
            let hub = Hub {
                around,
                body,
                wheel,
                rolling,
                hanging,
                velocity: motion.velocity_at(hanging.into()),
                up,
                axle: axle.reject_from_normalized(up).normalize(),
                weight,
            };
            hubs.push((steering, hub));
        }
        let reaches = hubs.iter().map(|(_, hub)| hub.reach(dt));
        let reach = reaches
            .reduce(SectorAabb::union)
            .unwrap_or(SectorAabb::EMPTY);
        let (mut nearby, mut blows, mut wheels) =
            (Nearby::new(), Vec::new(), SmallVec::<[_; 4]>::new());
        list_nearby(around, body, reach, &mut nearby);
        for (steering, hub) in &hubs {
            let struck = hub.strike(&nearby, dt, &mut blows);
            wheels.push((*steering, hub.ground(&nearby, &struck, dt)));
        }

        // Wheels on one body each take it to yield for all of them.
        let under = |ground: &Option<Ground>| ground.as_ref().map(|ground| ground.hit.body);
        for own in 0..wheels.len() {
            let is_shared =
                |other: &&(Quaternion, Option<Ground>)| under(&other.1) == under(&wheels[own].1);
            let count = wheels.iter().filter(is_shared).count() as f32;
            if let Some(ground) = &mut wheels[own].1 {
                ground.patch.yields = ground.patch.yields.map(|mobility| mobility * count);
            }
        }
        Self {
            index,
            wheels,
            blows,
            reach,
        }
    }
}

/// The solid bodies that a vehicle's wheels could meet, in rising order, each with its box.
pub(super) type Nearby<'a> = SmallVec<[(u32, SectorAabb, Placed<'a>); 4]>;

fn list_nearby<'a>(
    around: Surroundings<'a>,
    body: u32,
    reach: SectorAabb,
    nearby: &mut Nearby<'a>,
) {
    let (state, mut bodies) = (around.state, SmallVec::<[u32; 16]>::new());
    for tree in state.trees.both() {
        tree.query(state.settings.simd, reach, |other| bodies.push(other));
    }
    bodies.sort_unstable();
    for other in bodies {
        if state.bodies.filters[other as usize].is_solid()
            && around.is_stranger(body, other)
            && let Some(placed) = state.bodies.placed(other)
        {
            nearby.push((other, state.bodies.aabb(other), placed));
        }
    }
}

impl Hub<'_> {
    /// All that it may touch in this step.
    pub fn reach(&self, dt: f32) -> SectorAabb {
        let column = self.column(self.hanging);
        (column.swept(self.velocity * dt)).union(column.swept(narrow(self.ahead(dt))))
    }

    /// All that a cast down to `hanging` passes through.
    fn column(&self, hanging: DVec3) -> SectorAabb {
        let radius = self.wheel.radius + 0.5 * self.wheel.width;
        SectorAabb::of_ball(hanging.into(), radius).swept(narrow(self.up * self.drop()))
    }

    /// How far above `hanging` its cast begins.
    fn drop(&self) -> f64 {
        f64::from(self.wheel.travel + 0.5 * self.wheel.radius)
    }

    /// How far it will move over its ground in this step.
    fn ahead(&self, dt: f32) -> DVec3 {
        let ground = self.rolling.track.map_or(Vector::ZERO, |track| track.1);
        wide((self.velocity - ground) * dt).reject_from_normalized(self.up)
    }

    /// Of its shape, with its centre there.
    pub fn pose(&self, origin: DVec3) -> Pose {
        let axes = DMat3::from_cols(-self.up, self.axle, self.axle.cross(self.up));
        Pose { origin, axes }
    }

    /// Lowers it from above the top of its travel, onto any body but the `ignored`. The distance is
    /// how far it is then above `hanging`. With it comes the ground's friction.
    fn lower(
        &self,
        nearby: &Nearby,
        hanging: DVec3,
        ignored: impl Fn(u32) -> bool,
    ) -> Option<(u32, Found, f32)> {
        let (wheel, body) = (self.wheel, self.body);
        let (shape, drop) = (wheel.shape(), self.drop());
        let (shape, pose) = (&shape, self.pose(hanging + self.up * drop));
        let sweep = Sweep {
            direction: -self.up,
            limit: drop,
            clearance: 0.0,
        };
        // The gap as of the last step, so that a hook can tell a wheel on a deck from one below it.
        let risen = f64::from(self.rolling.state.position.y - wheel.position.y);
        let friction = |other: u32, found: &Found| {
            (self.around).friction_at([body, other], found, || {
                (found.distance + risen - drop).min(0.0)
            })
        };
        let column = self.column(hanging);
        let mut first: Option<(u32, Found)> = None;
        for &(other, bounds, ref placed) in nearby {
            let bears = |found: &Found| {
                found.normal.dot(self.up) > LEAST_SQUARENESS && friction(other, found).is_some()
            };
            let simd = self.around.state.settings.simd;
            if bounds.meets(column)
                && !ignored(other)
                && let Some(found) = placed.cast_shape(simd, &Placed { shape, pose }, sweep, &bears)
                && first.is_none_or(|(_, first)| found.distance < first.distance)
            {
                first = Some((other, found));
            }
        }
        let (ground, found) = first?;
        let distance = drop - found.distance;
        Some((
            ground,
            Found { distance, ..found },
            friction(ground, &found)?,
        ))
    }

    fn ground(&self, nearby: &Nearby, struck: &[u32], dt: f32) -> Option<Ground> {
        let (state, up, track) = (self.around.state, self.up, self.rolling.track);
        let store = &state.bodies;
        let hanging = self.hanging + self.ahead(dt);
        let mut first = self.lower(nearby, hanging, |other| struck.contains(&other))?;
        let (top, mut litter) = (first, None);
        if self.is_litter(top.0)
            && let Some(firm) = self.lower(nearby, hanging, |other| self.is_litter(other))
        {
            // It is crushed by as much of the weight as it cannot bear, and cannot bear the stop's blow.
            let share = f64::from(bearing_share(state, top.0, self.weight));
            first = firm;
            let room = (f64::from(self.wheel.travel) - firm.1.distance).max(0.0);
            first.1.distance += (share * (top.1.distance - firm.1.distance)).min(room);
            litter = Some(Litter::new(self, top.0, top.1.point.into()));
        }
        let (ground, found, friction) = first;
        let resting = hanging + up * found.distance;
        let normal = track.map_or(found.normal, |track| {
            self.across(resting - track.0, found.normal)
        });

        // On the tread's middle, since the true point hops from one edge to the other.
        let forward = normal.cross(self.axle).normalize();
        let spoke = self.axle.cross(forward) * f64::from(self.wheel.radius);
        let rise = (resting - self.hanging).dot(normal) / up.dot(normal);
        let tread = self.hanging + up * rise.max(0.0) - spoke;
        let point = self.bearing_point(ground, tread);
        let hit = Found {
            distance: top.1.distance,
            point,
            ..found
        };
        let (hit, point) = (
            QueryHit::new(store.id(ground), hit, state.origin),
            Position::from(point),
        );
        let axes = [normal, forward, forward.cross(normal)].map(narrow);
        let (share, own) = (
            bearing_share(state, ground, self.weight),
            store.kinematics(ground).velocity_at(point),
        );
        let is_yielding = self.is_litter(ground) && own.dot(axes[0]).abs() > YIELDING;
        let patch = Patch {
            arm: Position::from(tread) - store.kinematics(self.body).position,
            axes,
            ground_velocity: own * share + hit.belt_velocity(store),
            yields: axes.map(|axis| share * state.mobility_at(ground, point, axis)),
            most_load: match is_yielding {
                true => MOST_LEANING * dt / store.inverse_mass(ground),
                false => f32::MAX,
            },
            rise: rise as f32,
            squareness: normal.dot(up) as f32,
            friction: self.wheel.friction * (friction / Material::DEFAULT.friction).min(1.0),
        };
        Some(Ground {
            hit,
            patch,
            // A chord from the top of litter would be taken for a bank of firm ground.
            track: (!self.is_litter(ground))
                .then(|| (resting + wide(own * (share * dt)), own * share)),
            litter,
        })
    }

    /// Where the `ground` takes a load from the `tread`. On a loose thing, a point beside it would be a
    /// lever that it does not have.
    fn bearing_point(&self, ground: u32, tread: DVec3) -> DVec3 {
        let state = self.around.state;
        let is_loose = state.bodies.kind(ground) == BodyKind::Dynamic;
        let nearest = is_loose.then(|| {
            let placed = state.bodies.placed(ground)?;
            placed.project(state.settings.simd, tread, f64::INFINITY, &|_| true)
        });
        nearest.flatten().map_or(tread, |found| found.point)
    }

    /// The nearest to `normal` that is square to a `chord` of the ground, if that is long enough to tell.
    fn across(&self, chord: DVec3, normal: DVec3) -> DVec3 {
        let across = chord.cross(normal).cross(chord).normalize_or_zero();
        let least = LEAST_CHORD * f64::from(self.wheel.radius);
        let is_telling = chord.cross(self.up).length_squared() > least * least;
        match is_telling && across.dot(self.up) > LEAST_SQUARENESS {
            true => across,
            false => normal,
        }
    }
}
