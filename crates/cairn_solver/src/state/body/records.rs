//! The records that wide kernels gather a body from. None is more than a cache line.

use cairn_collision::bvh::Aabb;
use cairn_collision::contact::Primitive;
use cairn_common::BodyKind;
use cairn_math::glam::{BVec4A, Vec4};
use cairn_math::{Part, Quad, Quaternion, Real, Simd, Space, Symmetric, Vector, Wide};
use serde::{Deserialize, Serialize};

use super::{Collider, Dynamics, Material};
use crate::position::Position;
use crate::state::sector::SectorAabb;
use crate::tuning::{BOUNDS_LOOK_AHEAD, bounds_margin, contact_margin};

/// What a step changes about a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kinematics<T = f32> {
    /// Of the centre of mass.
    pub position: Position<T>,
    pub rotation: Quaternion<T>,
    pub linear: Vector<T>,
    pub angular: Vector<T>,
}

impl Kinematics {
    pub const AT_REST: Self = Self {
        position: Position::ZERO,
        rotation: Quaternion::IDENTITY,
        linear: Vector::ZERO,
        angular: Vector::ZERO,
    };

    pub fn is_moving(&self) -> bool {
        self.linear != Vector::ZERO || self.angular != Vector::ZERO
    }

    /// The velocity of the body's point that is at `point` in the world.
    pub fn velocity_at(&self, point: Position) -> Vector {
        self.linear + self.angular.cross(point - self.position)
    }

    /// The turn from `earlier` to here, as a rotation vector.
    pub fn turn_since(&self, earlier: &Self) -> Vector {
        (self.rotation * earlier.rotation.conjugate()).to_rotation_vector()
    }

    pub fn stop(&mut self) {
        (self.linear, self.angular) = (Vector::ZERO, Vector::ZERO);
    }
}

impl<T: Real> Kinematics<T> {
    #[inline(always)]
    fn from_fields(
        [
            [x, y, low_x, low_y],
            rotation,
            [z, low_z, spin_x, spin_y],
            motion,
        ]: [[T; 4]; 4],
    ) -> Self {
        Self {
            position: Position {
                high: Vector::new(x, y, z),
                low: Vector::new(low_x, low_y, low_z),
            },
            rotation: Quaternion::from_array(rotation),
            linear: Vector::truncate(motion),
            angular: Vector::new(spin_x, spin_y, motion[3]),
        }
    }

    /// A pose needs only the first three, and the plane never needs the third.
    #[inline(always)]
    pub fn fields(self) -> [[T; 4]; 4] {
        let (Position { high, low }, spin) = (self.position, self.angular);
        [
            [high.x, high.y, low.x, low.y],
            self.rotation.to_array(),
            [high.z, low.z, spin.x, spin.y],
            self.linear.extend(spin.z),
        ]
    }

    #[inline(always)]
    pub fn within(self, space: Space) -> Self {
        Self {
            position: self.position.within(space),
            rotation: space.rotation(self.rotation),
            linear: space.linear(self.linear),
            angular: space.angular(self.angular),
        }
    }

    /// All that it may touch within the next step, from the centre of mass.
    #[inline(always)]
    pub fn reach(
        self,
        Size {
            shape,
            swing_radius,
        }: Size<T>,
        dt: f32,
    ) -> Aabb<T> {
        let swing = (self.angular.length() * dt).lesser(shape.radius.constant(1.0));
        Aabb::around(
            Vector::ZERO.broadcast(swing),
            shape.extent(self.rotation.to_matrix()),
        )
        .swept(self.linear.scaled(dt))
        .grown(contact_margin(shape.thickness()) * 0.5 + swing * swing_radius)
    }

    /// Whether it goes farther than its own radius in a step.
    #[inline(always)]
    pub fn is_fast(self, size: Size<T>, dt: f32) -> T::Mask {
        let radius = size.lever();
        (radius * radius).less(self.linear.length_squared() * (dt * dt))
    }

    /// Its fat bounds: `reach` with room to move in. Those of a fast body that `is_in_traffic` do not
    /// look ahead, or they would meet all the others'.
    #[inline(always)]
    pub fn fat_bounds(
        self,
        reach: Aabb<T>,
        size: Size<T>,
        is_in_traffic: T::Mask,
        dt: f32,
    ) -> SectorAabb<T> {
        let ahead = self
            .linear
            .scaled(BOUNDS_LOOK_AHEAD * dt)
            .or_zero(!(is_in_traffic & self.is_fast(size, dt)));
        let fat = reach
            .swept(ahead)
            .grown(bounds_margin(size.shape.thickness()));
        SectorAabb::at(self.position, fat)
    }
}

/// [`Kinematics`], packed.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Motion(pub [Quad; 4]);

impl Motion {
    #[inline(always)]
    pub fn new(kinematics: Kinematics) -> Self {
        Self(Quad::pack(kinematics.fields()))
    }

    #[inline(always)]
    pub fn unpack(self) -> Kinematics {
        Kinematics::from_fields(Quad::unpack(self.0))
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Kinematics)) {
        let mut kinematics = self.unpack();
        change(&mut kinematics);
        *self = Self::new(kinematics);
    }

    /// Fields that the caller leaves unused are never loaded.
    #[inline(always)]
    pub fn gather<S: Simd>(part: Part<S>, record: impl Fn(usize) -> Self) -> Kinematics<Wide<S>> {
        Kinematics::from_fields(part.gather_record(|lane| record(lane).0)).within(part.space())
    }
}

/// How far a body reaches from its centre of mass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size<T = f32> {
    pub shape: Primitive<T>,
    /// The most that the surface moves outward for each radian turned.
    pub swing_radius: T,
}

impl<T: Real> Size<T> {
    /// What turns a spin into the speed of the fastest point, in m. It is 1 for a point mass.
    #[inline(always)]
    pub fn lever(self) -> T {
        let radius = self.swing_radius + self.shape.radius;
        T::select(radius.above(0.0), radius, radius.constant(1.0))
    }
}

/// What only the user changes about a body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Properties<T = f32> {
    /// Around the centre of mass. It is the shape, or holds it.
    pub shape: Primitive<T>,
    /// The principal ones, with the middle one in y.
    pub inverse_moments: Vector<T>,
    pub inverse_mass: T,
    /// The rotation from the principal axes to the body's.
    pub principal_axes: Quaternion<T>,
    pub friction: T,
    pub restitution: T,
    /// 1 or 0.
    can_sleep: T,
    /// Half the shape's least width.
    pub thickness: T,
}

impl<T: Real> Properties<T> {
    #[inline(always)]
    fn from_fields(
        [
            shape,
            [x, y, z, inverse_mass],
            axes,
            [friction, restitution, can_sleep, thickness],
        ]: [[T; 4]; 4],
    ) -> Self {
        Self {
            shape: Primitive::from_array(shape),
            inverse_moments: Vector::new(x, y, z),
            inverse_mass,
            principal_axes: Quaternion::from_array(axes),
            friction,
            restitution,
            can_sleep,
            thickness,
        }
    }
}

/// [`Properties`], packed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct StoredProperties([Quad; 4]);
impl StoredProperties {
    pub fn new(
        space: Space,
        kind: BodyKind,
        collider: Option<&Collider>,
        dynamics: &Dynamics,
        can_sleep: bool,
    ) -> Self {
        let (inverse_mass, principal_axes) = match kind {
            BodyKind::Dynamic => {
                let properties = collider.map_or(dynamics.point_mass, Collider::mass_properties);
                let (moments, axes) = match space {
                    Space::Plane => (
                        Vector::uniform(properties.inertia.z_axis.z),
                        Quaternion::IDENTITY,
                    ),
                    Space::Volume => properties.principal(),
                };
                (moments.extend(properties.mass).map(f32::recip), axes)
            }
            _ => ([0.0; 4], Quaternion::IDENTITY),
        };
        let shape = collider.map_or_else(Primitive::default, |collider| {
            let mut envelope = collider.shape.envelope();
            envelope.half_size += (collider.center(kind) - collider.shape.center().into()).abs();
            envelope
        });
        let thickness = collider.map_or(0.0, |collider| collider.shape.thickness());
        let Material {
            friction,
            restitution,
            ..
        } = collider.map_or(Material::DEFAULT, |own| own.material);
        Self([
            shape.quad(),
            Quad(inverse_mass),
            principal_axes.quad(),
            Quad([friction, restitution, f32::from(can_sleep), thickness]),
        ])
    }

    #[inline(always)]
    pub fn unpack(&self) -> Properties {
        Properties::from_fields(Quad::unpack(self.0))
    }

    /// Fields that the caller leaves unused are never loaded.
    #[inline(always)]
    pub fn gather<S: Simd>(part: Part<S>, record: impl Fn(usize) -> Self) -> Properties<Wide<S>> {
        Properties::from_fields(part.gather_record(|lane| record(lane).0))
    }

    #[inline(always)]
    pub fn primitive(&self) -> Primitive {
        self.unpack().shape
    }

    #[inline(always)]
    pub fn thickness(&self) -> f32 {
        self.unpack().thickness
    }

    #[inline(always)]
    pub fn mass(&self) -> f32 {
        1.0 / self.unpack().inverse_mass
    }

    pub fn inverse_inertia(&self, rotation: Quaternion) -> Symmetric {
        let axes = rotation * self.unpack().principal_axes;
        Symmetric::from_principal(axes.to_matrix(), self.unpack().inverse_moments)
    }

    /// Of a dynamic body, in J.
    pub fn kinetic_energy(&self, motion: &Kinematics) -> f32 {
        let axes = motion.rotation * self.unpack().principal_axes;
        let (spin, Vector { x, y, z }) =
            (axes.unrotate(motion.angular), self.unpack().inverse_moments);
        let turning = spin.x * spin.x / x + spin.y * spin.y / y + spin.z * spin.z / z;
        0.5 * (self.mass() * motion.linear.length_squared() + turning)
    }

    pub fn greatest_inverse_moment(&self) -> f32 {
        let Vector { x, z, .. } = self.unpack().inverse_moments;
        x.max(z)
    }

    /// The least and the greatest moment of inertia.
    #[inline(always)]
    pub fn moment_range(&self) -> [f32; 2] {
        let Vector { x, z, .. } = self.unpack().inverse_moments;
        [1.0 / x.max(z), 1.0 / x.min(z)]
    }

    #[inline(always)]
    pub fn can_sleep(&self) -> bool {
        self.unpack().can_sleep > 0.0
    }
}

/// A body's fat box in the broad phase.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FatBounds<T = f32> {
    pub aabb: SectorAabb<T>,
    /// 1 if it had many neighbours when they were last found, and else 0.
    pub traffic: T,
}

impl<T: Real> FatBounds<T> {
    #[inline(always)]
    fn from_fields([[x, y, z, traffic], max, sector]: [[T; 4]; 3]) -> Self {
        let (min, max) = (Vector::new(x, y, z), Vector::truncate(max));
        Self {
            aabb: SectorAabb {
                sector: Vector::truncate(sector),
                local: Aabb { min, max },
            },
            traffic,
        }
    }

    #[inline(always)]
    pub fn fields(self) -> [[T; 4]; 3] {
        let SectorAabb { sector, local } = self.aabb;
        [
            local.min.extend(self.traffic),
            local.max.extend(self.traffic),
            sector.extend(self.traffic),
        ]
    }
}

/// [`FatBounds`], packed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds(pub [Quad; 3]);

impl Bounds {
    /// In traffic, until a search shows otherwise.
    pub fn new(aabb: SectorAabb) -> Self {
        Self(Quad::pack(FatBounds { aabb, traffic: 1.0 }.fields()))
    }

    #[inline(always)]
    pub fn is_in_traffic(self) -> bool {
        FatBounds::from_fields(Quad::unpack(self.0)).traffic > 0.5
    }

    #[inline(always)]
    pub fn set_traffic(&mut self, is_in_traffic: bool) {
        let (aabb, traffic) = (self.aabb(), f32::from(is_in_traffic));
        self.0 = Quad::pack(FatBounds { aabb, traffic }.fields());
    }

    /// [`SectorAabb::meets`], three axes at a time.
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        let vector = |quad: Quad| Vec4::from_array(quad.0);
        let ([min, max, sector], [their_min, their_max, their_sector]) = (self.0, other.0);
        let all = |axes: BVec4A| axes.bitmask() & 0b111 == 0b111;
        match all(vector(sector).cmpeq(vector(their_sector))) {
            true => {
                all(vector(min).cmple(vector(their_max)) & vector(their_min).cmple(vector(max)))
            }
            false => self.aabb().meets(other.aabb()),
        }
    }

    #[inline(always)]
    pub fn aabb(self) -> SectorAabb {
        FatBounds::from_fields(Quad::unpack(self.0)).aabb
    }

    #[inline(always)]
    pub fn gather<S: Simd>(part: Part<S>, record: impl Fn(usize) -> Self) -> FatBounds<Wide<S>> {
        FatBounds::from_fields(part.gather_record(|lane| record(lane).0))
    }
}
