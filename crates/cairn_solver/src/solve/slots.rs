//! A group's bodies as constraints see them: small records, gathered by slot.

use core::cell::Cell;

use cairn_math::{
    LANES, Lanes, Matrix, Part, Quad, Quaternion, Real, Simd, Space, Symmetric, Vector, Wide,
};

use crate::picks::pick;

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
    pub fn fields(self, space: Space) -> [[T; 4]; 2] {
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

/// Which slot each lane of a block reads.
pub(super) trait Addresses: Copy {
    fn gather<S: Simd, const N: usize>(
        self,
        part: Part<S>,
        records: &[[Cell<Quad>; N]],
    ) -> [[Wide<S>; 4]; N];
}

#[inline(always)]
fn read<const N: usize>(record: &[Cell<Quad>; N]) -> [Quad; N] {
    let mut quads = [Quad::default(); N];
    for (quad, cell) in quads.iter_mut().zip(record) {
        *quad = cell.get();
    }
    quads
}

#[inline(always)]
fn write<const N: usize>(record: &[Cell<Quad>; N], quads: [Quad; N]) {
    for (cell, &quad) in record.iter().zip(&quads) {
        cell.set(quad);
    }
}

impl Addresses for &[u32; LANES] {
    #[inline(always)]
    fn gather<S: Simd, const N: usize>(
        self,
        part: Part<S>,
        records: &[[Cell<Quad>; N]],
    ) -> [[Wide<S>; 4]; N] {
        let records = pick(part, records, self);
        part.gather_record(
            #[inline(always)]
            |lane| read(&records[lane]),
        )
    }
}

/// The slots of one body block, which lie side by side.
#[derive(Clone, Copy)]
pub(super) struct BlockSlots(pub usize);

impl BlockSlots {
    #[inline(always)]
    fn of<T>(self, records: &[T]) -> &[T; LANES] {
        &records.as_chunks().0[self.0]
    }

    #[inline(always)]
    pub fn scatter<S: Simd, const N: usize>(
        self,
        part: Part<S>,
        records: &[[Cell<Quad>; N]],
        fields: [[Wide<S>; 4]; N],
    ) {
        let records = self.of(records);
        if let [fields] = fields[..] {
            return part.scatter_run(
                fields,
                #[inline(always)]
                |lane, quad| records[lane][0].set(quad),
            );
        }
        part.scatter(
            fields,
            #[inline(always)]
            |lane, quads| write(&records[lane], quads),
        );
    }
}

impl Addresses for BlockSlots {
    #[inline(always)]
    fn gather<S: Simd, const N: usize>(
        self,
        part: Part<S>,
        records: &[[Cell<Quad>; N]],
    ) -> [[Wide<S>; 4]; N] {
        let records = self.of(records);
        if N == 1 {
            return [part.gather_run(
                #[inline(always)]
                |lane| records[lane][0].get(),
            ); N];
        }
        part.gather_record(
            #[inline(always)]
            |lane| read(&records[lane]),
        )
    }
}

/// A [`Spatial`] for each slot, in as many quads as the space [needs](Self::quads).
#[derive(Clone, Copy)]
pub(super) struct Spatials<'a>(pub &'a [Cell<Quad>]);

impl Spatials<'_> {
    #[inline(always)]
    pub fn quads(space: Space) -> usize {
        space.dimensions() - 1
    }

    #[inline(always)]
    pub fn gather<S: Simd>(self, part: Part<S>, at: impl Addresses) -> Spatial<Wide<S>> {
        let fields = match part.space() {
            Space::Plane => [at.gather::<S, 1>(part, self.0.as_chunks().0)[0]; 2],
            Space::Volume => at.gather(part, self.0.as_chunks().0),
        };
        Spatial::from_fields(part.space(), fields)
    }

    #[inline(always)]
    pub fn set_block<S: Simd>(self, part: Part<S>, at: BlockSlots, value: Spatial<Wide<S>>) {
        let fields = value.fields(part.space());
        match part.space() {
            Space::Plane => at.scatter(part, self.0.as_chunks().0, [fields[0]]),
            Space::Volume => at.scatter(part, self.0.as_chunks().0, fields),
        }
    }

    #[inline(always)]
    pub fn get(self, space: Space, slot: usize) -> Spatial<f32> {
        let record = &self.0[slot * Self::quads(space)..][..Self::quads(space)];
        Spatial::from_fields(space, [record[0].get().0, record[record.len() - 1].get().0])
    }

    #[inline(always)]
    pub fn set(self, space: Space, slot: usize, value: Spatial<f32>) {
        let record = &self.0[slot * Self::quads(space)..][..Self::quads(space)];
        for (cell, field) in record.iter().zip(value.fields(space)) {
            cell.set(Quad(field));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slots<'a> {
    pub velocities: Spatials<'a>,
    /// How many are of the group's own bodies, which come first. Constraints write no others.
    pub own: usize,
    /// The sums of velocity × substep since the step began.
    pub shifts: Spatials<'a>,
    pub mobilities: &'a [[Cell<Quad>; 2]],
    /// The rotations since the step began. Kept only for joints.
    pub turns: &'a [[Cell<Quad>; 1]],
    /// The sums of true angular velocity × substep, which count whole turns. Kept only for gears.
    pub windings: &'a [[Cell<Quad>; 1]],
    /// From the [solver's spin](super::frozen_inertia) to the true one. Kept only for joints.
    pub spin_maps: &'a [[Cell<Quad>; 3]],
}

impl Slots<'_> {
    #[inline(always)]
    pub fn velocities<S: Simd>(
        self,
        part: Part<S>,
        [a, b]: &[[u32; LANES]; 2],
    ) -> [Spatial<Wide<S>>; 2] {
        [
            self.velocities.gather(part, a),
            self.velocities.gather(part, b),
        ]
    }

    #[inline(always)]
    pub fn shifts<S: Simd>(
        self,
        part: Part<S>,
        [a, b]: &[[u32; LANES]; 2],
    ) -> [Spatial<Wide<S>>; 2] {
        [self.shifts.gather(part, a), self.shifts.gather(part, b)]
    }

    #[inline(always)]
    pub fn mobility<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Mobility<Wide<S>> {
        let [diagonal, rest] = at.gather(part, self.mobilities);
        Mobility {
            linear: diagonal[3],
            angular: Symmetric::new(Vector::truncate(diagonal), Vector::truncate(rest)),
        }
        .within(part.space())
    }

    /// 1 for each axis that a body may move along, and 0 for the others. They are kept as bits.
    #[inline(always)]
    pub fn freedom<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Vector<Wide<S>> {
        let (bits, one) = (at.gather(part, self.mobilities)[1][3], part.splat(1.0));
        let z = one.or_zero(bits.above(3.5));
        let y = one.or_zero((bits - z * 4.0).above(1.5));
        Vector::new(bits - z * 4.0 - y * 2.0, y, z)
    }

    #[inline(always)]
    pub fn set_mobility<S: Simd>(
        self,
        part: Part<S>,
        block: BlockSlots,
        Mobility { linear, angular }: Mobility<Wide<S>>,
        freedom: Vector<Wide<S>>,
    ) {
        let fields = [
            angular.diagonal().extend(linear),
            angular
                .off_diagonal()
                .extend(freedom.x + freedom.y * 2.0 + freedom.z * 4.0),
        ];
        block.scatter(part, self.mobilities, fields);
    }

    #[inline(always)]
    pub fn turn<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Quaternion<Wide<S>> {
        part.space()
            .rotation(Quaternion::from_array(at.gather(part, self.turns)[0]))
    }

    #[inline(always)]
    pub fn winding<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Vector<Wide<S>> {
        Vector::truncate(at.gather(part, self.windings)[0])
    }

    #[inline(always)]
    pub fn spin_map<S: Simd>(self, part: Part<S>, at: &[u32; LANES]) -> Matrix<Wide<S>> {
        let [x, y, z] = at.gather(part, self.spin_maps);
        Matrix::new(
            Vector::truncate(x),
            Vector::truncate(y),
            Vector::truncate(z),
        )
    }

    pub fn spin_map_of(self, slot: usize) -> Matrix {
        let [x, y, z] = read(&self.spin_maps[slot]).map(|quad| Vector::truncate(quad.0));
        Matrix::new(x, y, z)
    }

    #[inline(always)]
    pub fn set_spin_map<S: Simd>(self, part: Part<S>, block: BlockSlots, map: Matrix<Wide<S>>) {
        let zero = part.splat(0.0);
        let fields = [map.x.extend(zero), map.y.extend(zero), map.z.extend(zero)];
        block.scatter(part, self.spin_maps, fields);
    }
}
