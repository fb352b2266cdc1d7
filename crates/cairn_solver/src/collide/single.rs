//! Collides one pair at a time: shapes that have no wide kernel, and pairs that graze at speed.

use cairn_collision::contact::Manifold;
use cairn_collision::general::Approach;
use cairn_collision::{Placed, Pose};
use cairn_math::Quad;
use cairn_math::glam::{DVec3, Vec3};

use super::narrow_phase::{coming_motion, mix, slack};
use super::{Anchor, Encounter, Placement, StoredManifold};
use crate::body::Bodies;
use crate::tuning::{contact_margin, recycle_distance};

/// Two bodies as they are now, in the first one's axes and from its centre of mass.
pub(super) struct Single<'a> {
    pub approach: Approach<'a>,
    encounter: Encounter<f32>,
    materials: [Quad; 2],
    margin: f32,
}

impl<'a> Single<'a> {
    #[inline(always)]
    pub fn new(store: &'a Bodies, bodies: [u32; 2], dt: f32) -> Option<Self> {
        let motions = [store.kinematics(bodies[0]), store.kinematics(bodies[1])];
        let (a, b) = (bodies[0] as usize, bodies[1] as usize);
        let shapes = [
            &store.colliders[a].as_ref()?.shape,
            &store.colliders[b].as_ref()?.shape,
        ];
        let builds = [&store.builds[a], &store.builds[b]];
        let center = |body: usize| Vec3::from(store.centers[body]).as_dvec3();

        let placement = Placement::between(&motions[0], &motions[1]);
        let mut pose = Pose::new(placement.position.into(), placement.rotation.into());
        pose.origin = pose.point(-center(b));
        let (travel, spin) = coming_motion(&motions, dt);
        let thickness = builds[0].thickness().min(builds[1].thickness());
        let margin = contact_margin(thickness);
        let (first, second) = (builds[0].inverse_mass.0[3], builds[1].inverse_mass.0[3]);
        // A point left in place under a round shape would resist its rolling.
        let is_reusable = shapes[0].is_faceted() && shapes[1].is_faceted();
        Some(Self {
            approach: Approach {
                first: Placed {
                    shape: shapes[0],
                    pose: Pose::at(-center(a)),
                },
                second: Placed {
                    shape: shapes[1],
                    pose,
                },
                travel: Vec3::from(motions[0].rotation.unrotate(travel)).as_dvec3(),
                margin: margin.into(),
                swing: (spin.length().min(1.0) * motions[1].swing_radius).into(),
                first_share: (first / (first + second)).into(),
                guess: DVec3::ZERO,
                were_touching: false,
            },
            encounter: Encounter {
                placement,
                bearing: motions[0].rotation,
                slack: if is_reusable {
                    recycle_distance(thickness)
                } else {
                    0.0
                },
            },
            materials: [builds[0].material, builds[1].material],
            margin,
        })
    }

    /// Updates the manifold of two convex solids. Returns its anchor, and whether they touch.
    #[inline]
    pub fn collide(mut self, stored: &mut StoredManifold) -> (Anchor, bool) {
        let old = stored.unpack();
        self.approach.were_touching = old.separations[0] < self.margin;
        self.approach.guess = Vec3::from(old.normal).as_dvec3().normalize_or_zero();
        let Some(manifold) = self.approach.manifold() else {
            return (Anchor::EXPIRED, false);
        };
        let touching = manifold.points[0].is_present();
        *stored = match touching {
            true => self.succeed(stored, &manifold),
            false => StoredManifold::apart(manifold.normal),
        };
        (self.anchor(touching, manifold.gap), touching)
    }

    #[inline]
    pub fn succeed(&self, old: &StoredManifold, manifold: &Manifold<f32>) -> StoredManifold {
        let mut patch = old.unpack().succeeded_by(manifold, self.margin);
        (patch.friction, patch.restitution) = mix(self.materials[0].0, self.materials[1].0);
        StoredManifold::new(&patch)
    }

    #[inline]
    pub fn anchor(&self, touching: bool, gap: f32) -> Anchor {
        let slack = slack(touching, self.encounter.slack, gap, self.margin);
        Anchor(
            Encounter {
                slack,
                ..self.encounter
            }
            .fields()
            .map(Quad),
        )
    }
}
