//! A group's bodies as constraints see them: small records, gathered by slot.

use core::cell::Cell;

use cairn_math::{
    LANES, Lanes, Matrix, Part, Quad, Quaternion, Real, Simd, Space, Symmetric, Vector, Wide,
};

/// A linear and an angular vector: a velocity, a displacement or an impulse.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spatial<T> {
    pub linear: Vector<T>,
    pub angular: Vector<T>,
}

impl<T: Real> Spatial<T> {
    #[inline(always)]
    pub fn zero(like: T) -> Self {
        let zero = Vector::ZERO.broadcast(like);
        Self {
            linear: zero,
            angular: zero,
        }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self {
            linear: self.linear + other.linear,
            angular: self.angular + other.angular,
        }
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self {
            linear: self.linear - other.linear,
            angular: self.angular - other.angular,
        }
    }

    /// The motion of the point at `arm` from the centre of mass.
    #[inline(always)]
    pub fn at(self, space: Space, arm: Vector<T>) -> Vector<T> {
        self.linear + space.swing(self.angular, arm)
    }

    #[inline(always)]
    pub fn within(self, space: Space) -> Self {
        Self {
            linear: space.linear(self.linear),
            angular: space.angular(self.angular),
        }
    }

    /// As a record's quads. In the plane the first holds it all.
    #[inline(always)]
    fn fields(self, space: Space) -> [[T; 4]; 2] {
        let Self { linear, angular } = self;
        match space {
            Space::Plane => [[linear.x, linear.y, angular.z, angular.z]; 2],
            Space::Volume => [linear.extend(linear.z), angular.extend(angular.z)],
        }
    }

    #[inline(always)]
    fn from_fields(space: Space, [first, second]: [[T; 4]; 2]) -> Self {
        let linear = Vector::truncate(first);
        let angular = if space.is_plane() {
            linear
        } else {
            Vector::truncate(second)
        };
        Self { linear, angular }.within(space)
    }
}

impl Spatial<Lanes> {
    #[inline(always)]
    pub fn planar_fields(&self) -> [&Lanes; 3] {
        [&self.linear.x, &self.linear.y, &self.angular.z]
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, part: Part<S>) -> Spatial<Wide<S>> {
        Spatial {
            linear: self.linear.load_linear(part),
            angular: self.angular.load_angular(part),
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, part: Part<S>, value: Spatial<Wide<S>>) {
        self.linear.store_linear(part, value.linear);
        self.angular.store_angular(part, value.angular);
    }
}

/// Written out, since a loop over the columns would copy them through memory and stall.
#[inline(always)]
pub(super) fn store_columns<S: Simd>(
    [x, y, z]: &mut [Vector<Lanes>; 3],
    part: Part<S>,
    matrix: Matrix<Wide<S>>,
) {
    x.store(part, matrix.x);
    y.store(part, matrix.y);
    z.store(part, matrix.z);
}

/// The inverses of a body's mass and of its inertia in world axes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mobility<T> {
    pub linear: T,
    pub angular: Symmetric<T>,
}

impl<T: Real> Mobility<T> {
    /// Whether the body turns more easily about some axes than about others.
    #[inline(always)]
    pub fn is_lopsided(self) -> T::Mask {
        let Symmetric {
            xx,
            yy,
            zz,
            xy,
            xz,
            yz,
        } = self.angular;
        ((xx - yy).abs() + (yy - zz).abs() + xy.abs() + xz.abs() + yz.abs()).above(0.0)
    }

    /// The change of velocity that an impulse makes.
    #[inline(always)]
    pub fn response(self, space: Space, linear: Vector<T>, angular: Vector<T>) -> Spatial<T> {
        Spatial {
            linear: space.linear(linear * self.linear),
            angular: self.spin(space, angular),
        }
    }

    /// The spin that an angular impulse makes.
    #[inline(always)]
    pub fn spin(self, space: Space, impulse: Vector<T>) -> Vector<T> {
        match space {
            Space::Plane => Vector::along_z(self.angular.zz * impulse.z),
            Space::Volume => self.angular * impulse,
        }
    }

    #[inline(always)]
    pub fn within(mut self, space: Space) -> Self {
        if space.is_plane() {
            let zero = Vector::ZERO.broadcast(self.linear);
            self.angular = Symmetric::new(Vector::along_z(self.angular.zz), zero);
        }
        self
    }
}

impl Mobility<Lanes> {
    #[inline(always)]
    pub fn planar_fields(&self) -> [&Lanes; 2] {
        [&self.linear, &self.angular.zz]
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, part: Part<S>) -> Mobility<Wide<S>> {
        Mobility {
            linear: self.linear.load(part),
            angular: self.angular.load(part),
        }
        .within(part.space())
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, part: Part<S>, value: Mobility<Wide<S>>) {
        self.linear.store(part, value.linear);
        match part.space() {
            Space::Plane => self.angular.zz.store(part, value.angular.zz),
            Space::Volume => self.angular.store(part, value.angular),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Record(pub [Quad; 2]);

impl Record {
    pub fn new(space: Space, value: Spatial<f32>) -> Self {
        Self(value.fields(space).map(Quad))
    }

    pub fn unpack(self, space: Space) -> Spatial<f32> {
        Spatial::from_fields(space, self.0.map(|quad| quad.0))
    }
}

/// Writes a value to the record of each lane that has one.
#[inline(always)]
fn scatter<'a, S: Simd>(
    part: Part<S>,
    value: Spatial<Wide<S>>,
    record: impl Fn(usize) -> Option<&'a Cell<Record>>,
) {
    let fields = value.fields(part.space());
    match part.space() {
        Space::Plane => part.scatter([fields[0]], |lane, [quad]| {
            if let Some(record) = record(lane) {
                record.set(Record([quad, record.get().0[1]]));
            }
        }),
        Space::Volume => part.scatter(fields, |lane, quads| {
            if let Some(record) = record(lane) {
                record.set(Record(quads));
            }
        }),
    }
}

/// Which slot each lane of a block reads.
pub(super) trait Addresses: Copy {
    fn read<T: Copy>(self, records: &[Cell<T>], lane: usize) -> T;
}

impl Addresses for &[u32; LANES] {
    #[inline(always)]
    fn read<T: Copy>(self, records: &[Cell<T>], lane: usize) -> T {
        // The length is a power of two. The mask changes no slot, and stands in for a bounds check.
        records[self[lane] as usize & records.len().wrapping_sub(1)].get()
    }
}

/// The slots of one body block, which lie side by side.
#[derive(Clone, Copy)]
pub(super) struct BlockSlots(pub usize);

impl BlockSlots {
    #[inline(always)]
    fn of<T>(self, records: &[Cell<T>]) -> &[Cell<T>; LANES] {
        &records.as_chunks().0[self.0]
    }

    #[inline(always)]
    pub fn write<S: Simd>(self, records: &[Cell<Record>], part: Part<S>, value: Spatial<Wide<S>>) {
        let records = self.of(records);
        scatter(part, value, |lane| Some(&records[lane]));
    }

    #[inline(always)]
    pub fn write_quads<S: Simd>(self, quads: &[Cell<Quad>], part: Part<S>, value: [Wide<S>; 4]) {
        let quads = self.of(quads);
        part.scatter([value], |lane, [quad]| quads[lane].set(quad));
    }
}

impl Addresses for BlockSlots {
    #[inline(always)]
    fn read<T: Copy>(self, records: &[Cell<T>], lane: usize) -> T {
        self.of(records)[lane].get()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slots<'a> {
    pub velocities: &'a [Cell<Record>],
    /// The velocities of the group's own bodies. Constraints write no others.
    pub own_velocities: &'a [Cell<Record>],
    /// The sums of velocity × substep since the step began.
    pub shifts: &'a [Cell<Record>],
    pub mobilities: &'a [Cell<Record>],
    /// The rotations since the step began. Kept only for joints.
    pub turns: &'a [Cell<Quad>],
    /// The sums of true angular velocity × substep, which count whole turns. Kept only for gears.
    pub windings: &'a [Cell<Quad>],
    /// From the [solver's spin](super::frozen_inertia) to the true one. Kept only for joints.
    pub spin_maps: &'a [Cell<[Quad; 3]>],
}

#[inline(always)]
fn gather<S: Simd>(
    records: &[Cell<Record>],
    part: Part<S>,
    at: impl Addresses,
) -> Spatial<Wide<S>> {
    Spatial::from_fields(
        part.space(),
        part.gather_record(|lane| at.read(records, lane).0),
    )
}

impl Slots<'_> {
    #[inline(always)]
    pub fn velocity<S: Simd>(self, part: Part<S>, at: impl Addresses) -> Spatial<Wide<S>> {
        gather(self.velocities, part, at)
    }

    #[inline(always)]
    pub fn velocities<S: Simd>(
        self,
        part: Part<S>,
        ends: &[[u32; LANES]; 2],
    ) -> [Spatial<Wide<S>>; 2] {
        [self.velocity(part, &ends[0]), self.velocity(part, &ends[1])]
    }

    #[inline(always)]
    pub fn set_velocity<S: Simd>(self, part: Part<S>, at: &[u32; LANES], value: Spatial<Wide<S>>) {
        scatter(part, value, |lane| {
            self.own_velocities.get(at[lane] as usize)
        });
    }

    #[inline(always)]
    pub fn shifts<S: Simd>(self, part: Part<S>, ends: &[[u32; LANES]; 2]) -> [Spatial<Wide<S>>; 2] {
        [
            gather(self.shifts, part, &ends[0]),
            gather(self.shifts, part, &ends[1]),
        ]
    }

    #[inline(always)]
    pub fn mobility<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Mobility<Wide<S>> {
        let [diagonal, rest] = part.gather_record(|lane| at.read(self.mobilities, lane).0);
        Mobility {
            linear: diagonal[3],
            angular: Symmetric::new(Vector::truncate(diagonal), Vector::truncate(rest)),
        }
        .within(part.space())
    }

    /// 1 for each axis that a body may move along, and 0 for the others. They are kept as bits.
    #[inline(always)]
    pub fn freedom<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Vector<Wide<S>> {
        let (bits, one) = (
            part.gather(|lane| at.read(self.mobilities, lane).0[1])[3],
            part.splat(1.0),
        );
        let z = one.or_zero(bits.above(3.5));
        let y = one.or_zero((bits - z * 4.0).above(1.5));
        Vector::new(bits - z * 4.0 - y * 2.0, y, z)
    }

    #[inline(always)]
    pub fn set_mobility<S: Simd>(
        self,
        part: Part<S>,
        block: BlockSlots,
        value: Mobility<Wide<S>>,
        freedom: Vector<Wide<S>>,
    ) {
        let (records, Mobility { linear, angular }) = (block.of(self.mobilities), value);
        let fields = [
            angular.diagonal().extend(linear),
            angular
                .off_diagonal()
                .extend(freedom.x + freedom.y * 2.0 + freedom.z * 4.0),
        ];
        part.scatter(fields, |lane, quads| records[lane].set(Record(quads)));
    }

    #[inline(always)]
    pub fn turn<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Quaternion<Wide<S>> {
        part.space().rotation(Quaternion::from_array(
            part.gather(|lane| at.read(self.turns, lane)),
        ))
    }

    #[inline(always)]
    pub fn winding<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Vector<Wide<S>> {
        Vector::truncate(part.gather(|lane| at.read(self.windings, lane)))
    }

    #[inline(always)]
    pub fn spin_map<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Matrix<Wide<S>> {
        let [x, y, z] = part.gather_record(|lane| at.read(self.spin_maps, lane));
        Matrix::new(
            Vector::truncate(x),
            Vector::truncate(y),
            Vector::truncate(z),
        )
    }

    pub fn spin_map_of(self, slot: usize) -> Matrix {
        let [x, y, z] = self.spin_maps[slot]
            .get()
            .map(|quad| Vector::truncate(quad.0));
        Matrix::new(x, y, z)
    }

    #[inline(always)]
    pub fn set_spin_map<S: Simd>(self, part: Part<S>, block: BlockSlots, map: Matrix<Wide<S>>) {
        let (maps, zero) = (block.of(self.spin_maps), part.splat(0.0));
        let fields = [map.x.extend(zero), map.y.extend(zero), map.z.extend(zero)];
        part.scatter(fields, |lane, map| maps[lane].set(map));
    }
}
