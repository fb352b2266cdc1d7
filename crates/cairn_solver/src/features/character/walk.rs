//! One character's move after the solve, and how it lands.

use cairn_collision::Placed;
use cairn_common::BodyKind;
use cairn_math::glam::{DQuat, DVec3, Quat};
use cairn_math::{Quaternion, Real, Space, Vector};

use super::contacts::are_mingled;
use super::walker::Walker;
use super::{Characters, level};
use crate::collide::{QueryFilter, QueryHit};
use crate::features::footing::{Surroundings, is_asleep, is_restful};
use crate::features::slide::{Hit, Progress, Slider, Stance, skin_of};
use crate::id::BodyId;
use crate::position::Position;
use crate::precision::{narrow, wide};
use crate::state::body::Kinematics;
use crate::state::{Load, State};
use crate::tuning::features::LEAST_RISE;

/// A walk that has been found, and is yet to be made.
pub(crate) struct Arrival {
    index: usize,
    position: Position,
    rotation: Quaternion,
    velocity: Vector,
    ground: Option<QueryHit>,
    /// The velocity of what lies under dynamic ground.
    backing: Option<Vector>,
    wall: Option<QueryHit>,
    is_wedged: bool,
}

impl Characters {
    /// Lends `work` a slider for the character at `index`, with its shape at `start`.
    pub(super) fn with_slider<T>(
        &self,
        index: usize,
        around: Surroundings,
        start: Placed,
        work: impl FnOnce(&Slider) -> T,
    ) -> T {
        let (&(body, ref walker), state) = (&self.walkers.0[index], around.state);
        let (center, up) = (
            start.pose.point(start.shape.center().as_dvec3()),
            walker.state.up,
        );
        let is_other = |id: BodyId| {
            around.is_stranger(body, id.0.index)
                && !are_mingled(state, [body, id.0.index], center.into(), up.into())
        };
        work(&Slider {
            state,
            start,
            gait: walker.settings.slide().gait(up),
            filter: QueryFilter::default().with_predicate(&is_other),
            is_obstacle: &|other, found, gap| {
                around.friction_at([body, other], found, gap).is_some()
            },
            is_solved: true,
            skin: skin_of(state.bodies.thickness(body)),
        })
    }

    /// After the solve: finds where the character at `index` walks to.
    pub fn walk(&self, index: usize, around: Surroundings, dt: f32) -> Option<Arrival> {
        let (&(body, ref walker), state) = (&self.walkers.0[index], around.state);
        if is_asleep(state, body) {
            return None;
        }
        let (start, end) = (state.bodies.start(body), state.bodies.kinematics(body));
        let (up, ground) = (Vector::from(walker.state.up), walker.ground(state));
        let (carry, turn) = ground.map_or(Default::default(), |_| walker.ride(state, body, dt));
        let mut rotation = upright(state.bodies.space, start.rotation, up);
        if turn != 0.0 {
            rotation = Quaternion::from_rotation_vector(up * turn) * rotation;
        }
        let rotation = rotation.normalize();
        let from = (state.bodies).placed_at(body, &Kinematics { rotation, ..start })?;

        self.with_slider(index, around, from, |slider| {
            let (mut travel, mut now) = (end.position - start.position, Progress::default());
            let (mut velocity, mut base) = (end.linear, Vector::ZERO);
            // While it stands, the solve leaves out its weight. Forces and joints that outdo that lift it.
            let fall = walker.weight * state.bodies.inverse_mass(body) * dt;
            let is_lifted =
                ground.is_some() && (velocity - walker.base).dot(up) > fall + LEAST_RISE;
            let stance = match ground.and(walker.state.ground) {
                Some(_) if is_lifted => {
                    (travel, velocity) = (travel - up * (0.5 * fall * dt), velocity - up * fall);
                    Stance::Falling
                }
                Some(hit) => {
                    base = walker.base;
                    (travel, velocity) =
                        (level(travel - base * dt, up), level(velocity - base, up));
                    now.shift =
                        (slider.slide(now.clone(), wide(carry), Stance::Falling, ground)).shift;
                    Stance::Standing {
                        normal: hit.normal.as_dvec3(),
                        level: (hit.exact_point() + wide(carry)).dot(slider.gait.up),
                    }
                }
                None if walker.is_free => Stance::Free,
                None => Stance::Falling,
            };
            now.velocity = wide(velocity);
            let (end, landing) = slider.run(now, wide(travel), stance);
            Some(Arrival {
                index,
                position: start.position + narrow(end.shift),
                rotation,
                velocity: narrow(end.velocity) + base,
                ground: landing.map(|hit| slider.report(hit)),
                backing: landing.and_then(|hit| backing(slider, body, &hit)),
                wall: slider.wall_of(&end.hits).map(|hit| slider.report(hit)),
                is_wedged: end.is_wedged,
            })
        })
    }

    pub fn arrive(&mut self, state: &mut State, arrival: Arrival, dt: f32) {
        let &mut (body, ref mut walker) = &mut self.walkers.0[arrival.index];
        let (mut velocity, up) = (arrival.velocity, Vector::from(walker.state.up));
        walker.approach = state.bodies.kinematics(body).linear;
        let stood_on = walker.ground(state);
        let is_same = arrival.ground.map(|hit| hit.body.0.index) == stood_on;
        if let Some(hit) = arrival.ground.filter(|_| !walker.is_free) {
            // Its feet keep up with the ground that they are on, but not with one that they land on.
            if !is_same {
                let slip = surface_velocity(state, &hit) - walker.base;
                let base = walker.base + slip * firmness(state, body, hit.body.0.index);
                walker.slip += level(base - walker.base, up);
                walker.base = level(base, up) + up * velocity.dot(up);
            }
            let own = level(velocity - walker.base, up);
            walker.base = join(state, body, walker.base, &hit, arrival.backing, dt);
            velocity = walker.base + own;
        }
        let is_idle = match arrival.ground {
            _ if walker.is_free => walker.wish == Vector::ZERO,
            Some(hit) => {
                is_same && level(walker.wish, up) == Vector::ZERO && is_restful(state, body, &hit)
            }
            None => false,
        };
        // It must go on feeling for room.
        let is_pent = walker.has_new_shape || walker.wants_to_crouch != walker.state.is_crouching;
        state.bodies.motions[body as usize].edit(|motion| {
            (motion.position, motion.rotation) = (arrival.position, arrival.rotation);
            motion.linear = velocity;
        });
        state.bodies.slow_times[body as usize] *= f32::from(is_idle && !is_pent);
        state.follow_with_bounds(body, dt);
        state.trees.commit();
        (walker.state.ground, walker.state.wall) = (arrival.ground, arrival.wall);
        walker.is_wedged = arrival.is_wedged;
    }
}

impl Walker {
    /// How far its ground has carried it in this step, and turned it in rad.
    fn ride(&self, state: &State, body: u32, dt: f32) -> (Vector, f32) {
        let (store, up) = (&state.bodies, Vector::from(self.state.up));
        let Some((ground, hit)) = self.ground(state).zip(self.state.ground) else {
            return Default::default();
        };
        let (before, now) = (store.start(ground), store.kinematics(ground));
        let (mut carry, mut turn) = (now.position - before.position, 0.0);
        if now.rotation != before.rotation {
            let center = store.start(body).position;
            let arm = center - up * (center - hit.position()).dot(up) - before.position;
            carry += now.rotation.rotate(before.rotation.unrotate(arm)) - arm;
            turn = now.turn_since(&before).dot(up);
        }
        carry += hit.belt_velocity(store) * dt;
        let share = firmness(state, body, ground);
        (
            carry * share + self.base * (dt * (1.0 - share)),
            turn * share,
        )
    }
}

/// How fully a character goes along with its `ground`: 1 if that is no lighter than itself.
pub(super) fn firmness(state: &State, body: u32, ground: u32) -> f32 {
    let [own, other] = [body, ground].map(|body| state.bodies.inverse_mass(body));
    (2.0 * own / (own + other)).min(1.0)
}

fn surface_velocity(state: &State, hit: &QueryHit) -> Vector {
    let motion = state.bodies.kinematics(hit.body.0.index);
    motion.velocity_at(hit.position()) + hit.belt_velocity(&state.bodies)
}

/// The velocity of the firm thing on which a dynamic ground may lie.
fn backing(slider: &Slider, body: u32, &(ground, found): &Hit) -> Option<Vector> {
    let state = slider.state;
    if state.bodies.kind(ground) != BodyKind::Dynamic {
        return None;
    }
    let depth = 2.0 * f64::from(state.bodies.thickness(ground)) + slider.gait.step_height;
    let hit = slider.probe(found.point, depth, &|other, _| {
        other != ground && firmness(state, body, other) == 1.0
    })?;
    Some(surface_velocity(state, &slider.report(hit)))
}

/// Joins feet that move at `base` to their ground, as in a blow with no bounce. Returns their new velocity.
///
/// A light plank cannot stop a character, but the floor under it can. So the feet also follow as far as
/// the `backing` goes that way.
fn join(
    state: &mut State,
    body: u32,
    base: Vector,
    hit: &QueryHit,
    backing: Option<Vector>,
    dt: f32,
) -> Vector {
    let (ground, point) = (hit.body.0.index, hit.position());
    let surface = surface_velocity(state, hit);
    let slip = (surface - base).length();
    if state.bodies.kind(ground) != BodyKind::Dynamic || slip == 0.0 {
        return surface;
    }
    let (way, inverse_mass) = (
        (surface - base) * (1.0 / slip),
        state.bodies.inverse_mass(body),
    );
    let impulse = slip / (inverse_mass + state.mobility_at(ground, point, way));
    if is_asleep(state, ground) {
        // Woken now, it would seem to have moved in this step.
        let arm = point - state.bodies.kinematics(ground).position;
        state.hold(ground, Load::at(way * (-impulse / dt), arm));
    } else {
        state.kick(ground, way * -impulse, point, dt);
    }
    let backed = backing.map_or(0.0, |backing| (backing - base).dot(way));
    base + way * backed.lesser(slip).greater(impulse * inverse_mass)
}

/// The nearest rotation whose y is `up`.
fn upright(space: Space, rotation: Quaternion, up: Vector) -> Quaternion {
    let own = rotation.rotate(Vector::Y);
    if (own - up).length_squared() < 1e-10 {
        return rotation;
    }
    let (own, up): (DVec3, DVec3) = (wide(own).normalize(), wide(up).normalize());
    let axis = match own.dot(up) > -0.999_999 {
        true => own.cross(up).extend(1.0 + own.dot(up)),
        false if space.is_plane() => DVec3::Z.extend(0.0),
        false => own.any_orthonormal_vector().extend(0.0),
    };
    let turn: Quat = DQuat::from_vec4(axis.normalize()).as_quat();
    Quaternion::from(turn) * rotation
}
