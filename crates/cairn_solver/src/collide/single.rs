//! Collides one pair at a time: shapes that have no wide kernel, and pairs that graze at speed.

use cairn_collision::contact::{MAX_POINTS, Manifold};
use cairn_collision::general::{Approach, FLUSH};
use cairn_collision::{Placed, Pose};
use cairn_math::glam::{DVec3, Vec3};
use cairn_math::{Quad, Quaternion, SimdLevel, Vector, dispatch, each_part, sinc_cos_of_square};

use super::meeting::{may_spin_past, mix, reuse_distance};
use crate::precision::wide;
use crate::state::body::{Bodies, Properties, StoredProperties};
use crate::state::contact::{
    ContactCache, Encounter, Link, Placement, StoredManifold, coming_motion,
};
use crate::tuning::collision::{RIM_REUSE, SPIN_LOOK_AHEAD};
use crate::tuning::contact_margin;

/// Two bodies as they are now, in the first one's axes and from its centre of mass.
pub(super) struct Single<'a> {
    pub approach: Approach<'a>,
    encounter: Encounter<f32>,
    properties: [Properties; 2],
    margin: f32,
    store: &'a Bodies,
    bodies: [u32; 2],
    datum: Vector,
    dt: f32,
    has_parts: bool,
    /// Whether each body may roll about something other than its centre of mass.
    rocks: [bool; 2],
    /// Whether they bore a load in the last step. Known only for two convex solids.
    is_loaded: bool,
}

/// Starts to fetch what it takes to collide these `pairs`, of which there are up to a block.
pub(super) fn prefetch<T: Copy + Into<u32>>(
    simd: SimdLevel,
    store: &Bodies,
    (links, manifolds): (&[Link], &[StoredManifold]),
    pairs: &[T],
) {
    let pair = |lane: usize| pairs[lane.min(pairs.len() - 1)].into() as usize;
    dispatch!(simd, simd => for part in each_part(simd, pairs.len()) {
        part.prefetch_records(manifolds, pair);
        for end in 0..2 {
            let body = |lane: usize| links[pair(lane)].bodies[end] as usize;
            part.prefetch_records(&store.motions, body);
            part.prefetch_records(&store.properties, body);
            part.prefetch_records(&store.colliders, body);
            part.prefetch_records(&store.centers, body);
        }
    });
}

impl<'a> Single<'a> {
    #[inline(always)]
    pub fn new(store: &'a Bodies, bodies: [u32; 2], datum: Vector, dt: f32) -> Option<Self> {
        let motions = store.motions_at(bodies, datum);
        let (a, b) = (bodies[0] as usize, bodies[1] as usize);
        let colliders = [store.colliders[a].as_ref()?, store.colliders[b].as_ref()?];
        let shapes = [&colliders[0].shape, &colliders[1].shape];
        let properties = [&store.properties[a], &store.properties[b]];
        let center = |body: usize| Vec3::from(store.centers[body]).as_dvec3();

        let placement = Placement::between(&motions[0], &motions[1]);
        let mut pose = Pose::new(placement.position.into(), placement.rotation.into());
        pose.origin = pose.point(-center(b));
        let first_origin = match datum == Vector::ZERO {
            true => -center(a),
            false => {
                -Pose::new(Vec3::ZERO, motions[0].rotation.into()).local_direction(wide(datum))
            }
        };
        let (travel, spin) = coming_motion(store.space, &motions, dt);
        let thickness = properties[0].thickness().min(properties[1].thickness());
        let margin = contact_margin(thickness);
        let (first, second) = (
            properties[0].unpack().inverse_mass,
            properties[1].unpack().inverse_mass,
        );
        let rocks = [0, 1].map(|end| {
            let is_centered =
                shapes[end].is_convex_solid() && center(bodies[end] as usize) == DVec3::ZERO;
            [first, second][end] > 0.0 && !shapes[end].is_faceted() && !is_centered
        });
        Some(Self {
            approach: Approach {
                first: Placed {
                    shape: shapes[0],
                    pose: Pose::at(first_origin),
                },
                second: Placed {
                    shape: shapes[1],
                    pose,
                },
                travel: Vec3::from(motions[0].rotation.unrotate(travel)).as_dvec3(),
                turn: Vec3::from(motions[0].rotation.unrotate(spin)).as_dvec3(),
                pivot: Vec3::from(placement.position).as_dvec3(),
                margin: margin.into(),
                swing: (spin.length().min(1.0) * store.swing_radii[b]).into(),
                first_share: (first / (first + second)).into(),
                guess: DVec3::ZERO,
                were_touching: false,
            },
            encounter: Encounter {
                placement,
                bearing: motions[0].rotation,
                slack: reuse_distance(thickness, first > 0.0 && second > 0.0),
            },
            properties: properties.map(StoredProperties::unpack),
            margin,
            store,
            bodies,
            datum,
            dt,
            rocks,
            is_loaded: false,
            has_parts: colliders[0].parts.is_some() || colliders[1].parts.is_some(),
        })
    }

    /// Whether two pieces meet, and if so the first of each body's parts that is like them.
    #[inline]
    pub fn blend(&self, pieces: [u32; 2]) -> Option<u64> {
        if !self.has_parts {
            return Some(0);
        }
        let [a, b] = [0, 1].map(|end| {
            let collider = self.store.colliders[self.bodies[end] as usize].as_ref()?;
            let own = collider.part(pieces[end]);
            let alike = collider
                .each_part()
                .position(|part| part.material == own.material)?;
            Some((own, alike as u64))
        });
        let (a, b) = a.zip(b)?;
        a.0.meets(&b.0).then_some(a.1 << 32 | b.1)
    }

    pub fn may_spin_past(&self, manifold: &Manifold<f32>) -> bool {
        let motions = self.store.motions_at(self.bodies, self.datum);
        let radii = self
            .bodies
            .map(|body| self.store.swing_radii[body as usize]);
        may_spin_past(
            self.store.space,
            (&motions, radii),
            manifold,
            self.margin,
            self.dt,
        )
    }

    /// Whether two bodies will miss each other, though a turning surface would close their gap if it
    /// kept to its tangent. `normal` is that of the gap, or zero if there are several.
    #[inline]
    pub fn spins_past(&self, normal: Vector, simd: SimdLevel) -> bool {
        let motions = self.bodies.map(|body| self.store.kinematics(body));
        let path = |end: usize| {
            let (body, seconds) = (&motions[end], SPIN_LOOK_AHEAD * self.dt);
            self.store.path(
                self.bodies[end],
                body,
                body.linear * seconds,
                body.angular * seconds,
            )
        };
        let (depth, may_meet) = (f64::from(FLUSH * self.margin), |pieces| {
            self.blend(pieces).is_some()
        });
        let normal = Vec3::from(motions[0].rotation.rotate(normal)).as_dvec3();
        path(0).zip(path(1)).is_some_and(|(a, b)| {
            a.stop(
                &b,
                normal.normalize_or_zero(),
                [depth, f64::INFINITY],
                simd,
                &may_meet,
            )
            .is_none()
        })
    }

    /// Updates the manifold of two convex solids. Returns its anchor, and whether they touch.
    #[inline]
    pub fn collide(mut self, stored: &mut StoredManifold, simd: SimdLevel) -> (ContactCache, bool) {
        let old = stored.unpack();
        self.is_loaded = old.forces != [0.0; MAX_POINTS];
        self.approach.were_touching = old.separations[0] < self.margin;
        self.approach.guess = Vec3::from(old.normal).as_dvec3().normalize_or_zero();
        let Some(manifold) = self.approach.manifold() else {
            return (ContactCache::EXPIRED, false);
        };
        let touching = manifold.points[0].is_present();
        if touching
            && !self.is_loaded
            && self.may_spin_past(&manifold)
            && self.spins_past(manifold.normal, simd)
        {
            *stored = StoredManifold::apart(manifold.normal);
            return (self.cache(false, Vector::ZERO, 0.0), false);
        }
        *stored = match touching {
            true => self.succeed(stored, manifold, [0, 0]),
            false => StoredManifold::apart(manifold.normal),
        };
        (
            self.cache(touching, manifold.normal, manifold.gap),
            touching,
        )
    }

    #[inline]
    pub fn succeed(
        &self,
        old: &StoredManifold,
        mut manifold: Manifold<f32>,
        pieces: [u32; 2],
    ) -> StoredManifold {
        for end in (0..2).filter(|&end| self.rocks[end]) {
            self.lead(&mut manifold, end, pieces[end]);
        }
        let mut patch = match manifold.points[1..].iter().any(|point| point.is_present()) {
            true => old
                .unpack()
                .succeeded_by(self.store.space, &manifold, self.margin),
            false => old.unpack().succeeded_by_point(&manifold),
        };
        (patch.friction, patch.restitution) = mix(&self.properties);
        StoredManifold::new(&patch)
    }

    /// Moves the points to where their levers on a rolling body will be in the middle of the step.
    ///
    /// The solver keeps a lever for a whole step. Taken from the start, a weight's righting moment
    /// would lag the roll, and so rock the body wider at every swing.
    fn lead(&self, manifold: &mut Manifold<f32>, end: usize, piece: u32) {
        let motions = self.bodies.map(|body| self.store.kinematics(body));
        let turn = motions[0].rotation.unrotate(motions[end].angular) * (0.5 * self.dt);
        let (shape, center) = match end {
            0 => (&self.approach.first, Vector::ZERO),
            _ => (&self.approach.second, self.encounter.placement.position),
        };
        // The lever's mean over the step, which is shorter than the lever.
        let (sinc, _) = sinc_cos_of_square(turn.length_squared());
        let axis = turn.normalize_or(Vector::ZERO);
        for point in manifold
            .points
            .iter_mut()
            .filter(|point| point.is_present())
        {
            if let Some(hub) = shape.hub(piece, Vec3::from(point.position).as_dvec3()) {
                let arm = Vector::from(hub.as_vec3()) - center;
                let arm = arm - axis * arm.dot(axis);
                let shift = Quaternion::from_rotation_vector(turn).rotate(arm) * sinc - arm;
                point.position += shift - manifold.normal * shift.dot(manifold.normal);
            }
        }
    }

    /// How long the manifold of two that touch lasts, as a share of that of two boxes.
    ///
    /// A point left in place under a round side would resist its rolling. On fixed ground the
    /// iterative solver keeps the lever arm instead, which stays upright. The end of a resting cylinder
    /// or cone keeps its points for a while: found anew at each step, they would shift its load about.
    fn reuse_share(&self, normal: DVec3) -> f32 {
        let share = |own: &Placed, toward: DVec3, of_round_side: f32| {
            if own.shape.is_faceted() {
                1.0
            } else if self.is_loaded && own.has_face_toward(toward) {
                RIM_REUSE
            } else {
                of_round_side
            }
        };
        let is_on_ground = self.properties[0].inverse_mass == 0.0 && !self.rocks[1];
        let second = share(&self.approach.second, -normal, f32::from(is_on_ground));
        share(&self.approach.first, normal, 0.0).min(second)
    }

    #[inline]
    pub fn cache(&self, touching: bool, normal: Vector, gap: f32) -> ContactCache {
        let mut encounter = self.encounter;
        if touching {
            encounter.slack *= self.reuse_share(Vec3::from(normal).as_dvec3());
        }
        let encounter = encounter.found(touching, normal, gap, self.margin);
        ContactCache(Quad::pack(encounter.fields()))
    }
}
