//! The parts of a contact's J M⁻¹ Jᵀ that the iterations need.

use cairn_math::{Part, Real, Simd, Space, Symmetric, Vector, Wide};

use super::contact_block::{ContactBlock, coupling_index};
use super::contact_frame::Frame;
use super::contact_iteration::extra_release;
use super::group::Job;
use super::slots::Mobility;
use crate::graph::Members;
use crate::tuning::iterative::LOCKED_SLIDE;

/// What one body's turning does at a contact, in the contact's axes.
struct Turning<T> {
    inverse_inertia: Symmetric<T>,
    /// The spin from a unit impulse along each axis at the arm.
    spins: [Vector<T>; 3],
    /// The speeds that those spins give that point.
    speeds: Symmetric<T>,
}

impl<T: Real> Turning<T> {
    #[inline(always)]
    fn new(frame: &Frame<T>, end: usize, mobility: Mobility<T>) -> Self {
        let (space, axes, arm) = (frame.space, frame.axes(), frame.arms[end]);
        if space.is_plane() {
            // It turns about the second tangent alone.
            let (inverse, zero) = (mobility.angular.zz, arm.x.constant(0.0));
            let (x, z) = (space.dot(arm, axes.x), space.dot(arm, axes.z));
            let (sliding, pushing) = (inverse * z, -(inverse * x));
            let about_y = |spin: T| Vector::new(zero, spin, zero);
            return Self {
                inverse_inertia: Symmetric::new(about_y(inverse), about_y(zero)),
                spins: [about_y(sliding), about_y(zero), about_y(pushing)],
                speeds: Symmetric::new(
                    Vector::new(sliding * z, zero, -(pushing * x)),
                    about_y(pushing * z),
                ),
            };
        }
        let inverse_inertia = mobility.angular.in_axes(axes);
        let (arm, columns) = (axes.project(arm), inverse_inertia.to_matrix());
        let spins = [
            columns.y * arm.z - columns.z * arm.y,
            columns.z * arm.x - columns.x * arm.z,
            columns.x * arm.y - columns.y * arm.x,
        ];
        let [x, y, z] = [
            spins[0].cross(arm),
            spins[1].cross(arm),
            spins[2].cross(arm),
        ];
        Self {
            inverse_inertia,
            spins,
            speeds: Symmetric::new(Vector::new(x.x, y.y, z.z), Vector::new(x.y, x.z, y.z)),
        }
    }
}

impl ContactBlock {
    #[inline(always)]
    pub(super) fn prepare_masses<S: Simd>(
        &mut self,
        part: Part<S>,
        frame: &Frame<Wide<S>>,
        members: &Members,
        len: usize,
        job: Job,
    ) {
        let (space, zero) = (part.space(), Vector::uniform(part.splat(0.0)));
        let mut linear_mobility = Symmetric::new(zero, zero);
        let (mut turn, mut lever) = (linear_mobility, [zero; 3]);
        for end in 0..2 {
            let mobility = self.mobilities[end].load(part);
            let Turning {
                inverse_inertia,
                spins,
                speeds,
            } = Turning::new(frame, end, mobility);
            let (mut diagonal, mut rest) =
                (Vector::uniform(mobility.linear), speeds.off_diagonal());
            if job.has_locks {
                let free = job.slots.freedom(part, &members.slots[end]);
                self.freedoms[end].store_linear(part, free);
                let is_locked = match space {
                    Space::Plane => free.x * free.y,
                    Space::Volume => free.x * free.y * free.z,
                }
                .below(0.5);
                let own = Symmetric::new(free * mobility.linear, zero).in_axes(frame.axes());
                let give = Vector::new(LOCKED_SLIDE, LOCKED_SLIDE, 0.0).broadcast(free.x);
                diagonal =
                    Vector::select(is_locked, own.diagonal() + give * mobility.linear, diagonal);
                rest += own.off_diagonal().or_zero(is_locked);
            }
            linear_mobility += Symmetric::new(speeds.diagonal() + diagonal, rest);
            turn += inverse_inertia;
            lever = [
                lever[0] + spins[0],
                lever[1] + spins[1],
                lever[2] + spins[2],
            ];
        }

        let [a, b] = [
            self.mobilities[0].linear.load(part),
            self.mobilities[1].linear.load(part),
        ];
        let release = extra_release(a, b);
        self.release.store(part, release);
        self.uneven = self.uneven & ((1 << part.first()) - 1) | part.block_bits(release.above(0.0));

        // Tilt x is a turn about -y, and tilt y one about x.
        let press = Symmetric::new(
            Vector::new(linear_mobility.zz, turn.yy, turn.xx),
            Vector::new(-lever[2].y, lever[2].x, -turn.xy),
        );
        for later in 0..len {
            let weights = self.points[later].weights(part);
            let response = match space {
                Space::Plane => press.to_matrix().x + press.to_matrix().y * weights.y,
                Space::Volume => press * weights,
            };
            self.points[later]
                .mass
                .store(part, space.dot(response, weights).inverse_or_zero());
            for earlier in 0..later {
                let coupling = space.dot(response, self.points[earlier].weights(part));
                self.couplings[coupling_index(later, earlier)].store(part, coupling);
            }
        }
        self.drag[0].store(
            part,
            Vector::new(linear_mobility.xz, linear_mobility.yz, lever[2].z),
        );
        if len > 1 {
            self.drag[1].store(part, -Vector::new(lever[0].y, lever[1].y, turn.yz));
        }
        if space.is_plane() {
            self.slide_mobility.x.store(part, linear_mobility.xx);
            return self
                .slide_mass
                .x
                .store(part, linear_mobility.xx.inverse_or_zero());
        }
        if len > 1 {
            self.drag[2].store(part, Vector::new(lever[0].x, lever[1].x, turn.xz));
            let twist = Vector::new(lever[0].z, lever[1].z, turn.zz.inverse_or_zero());
            self.twist.store(part, twist);
        }

        let slide_mobility =
            Vector::new(linear_mobility.xx, linear_mobility.xy, linear_mobility.yy);
        self.slide_mobility.store(part, slide_mobility);
        // Divided by the trace first, the determinant stays in range for any mass.
        let scale = (linear_mobility.xx + linear_mobility.yy).inverse_or_zero();
        let [xx, xy, yy] = (slide_mobility * scale).to_array();
        let inverse_determinant = (xx * yy - xy * xy).inverse_or_zero();
        self.slide_mass.store(
            part,
            Vector::new(yy, -xy, xx) * (inverse_determinant * scale),
        );
        let spread = ((xx - yy) * (xx - yy) * 0.25 + xy * xy).sqrt();
        self.least_slide_mass.store(part, scale / (spread + 0.5));
    }
}
