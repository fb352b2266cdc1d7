use cairn_math::{LANES, Lanes, Quad, Quaternion, Real, SimdLevel, Vector, dispatch, each_part};

use crate::quaternion::{random_rotation, random_vector};

#[test]
fn blocks_fill_whole_cache_lines() {
    assert_eq!(align_of::<Quaternion<Lanes>>(), 64);
    assert_eq!(size_of::<Quaternion<Lanes>>(), 4 * 64);
    assert_eq!(size_of::<cairn_math::Symmetric<Lanes>>(), 6 * 64);
}

#[test]
fn gather_and_scatter_transpose_records() {
    let records: [Quad; LANES] =
        std::array::from_fn(|lane| Quad(std::array::from_fn(|k| (10 * lane + k) as f32)));
    for level in SimdLevel::supported() {
        let mut fields = Quaternion::<Lanes>::default();
        let mut copies = [[Quad::default(); 2]; LANES];
        dispatch!(level, simd => for part in each_part(simd, LANES) {
            let [x, y, z, w] = part.gather(|lane| records[lane]);
            fields.store(part, Quaternion::from_array([x, y, z, w]));
            part.scatter([[x, y, z, w], [w, z, y, x]], |lane, record| copies[lane] = record);
        });
        for (lane, record) in records.into_iter().enumerate() {
            let [x, y, z, w] = record.0;
            assert_eq!(fields.lane(lane).quad(), record);
            assert_eq!(copies[lane], [record, Quad([w, z, y, x])]);
        }
    }
}

#[test]
fn runs_are_transposed_as_scattered_records_are() {
    let records: [Quad; LANES] =
        std::array::from_fn(|lane| Quad(std::array::from_fn(|k| (10 * lane + k) as f32)));
    for level in SimdLevel::supported() {
        let mut copies = [[Quad::default(); 3]; LANES];
        dispatch!(level, simd => for part in each_part(simd, LANES) {
            let fields = part.gather_run(|lane| records[lane]);
            let transposed = cairn_math::Transposed::new(part, fields);
            part.scatter([fields], |lane, [quad]| copies[lane][0] = quad);
            part.scatter_run(fields, |lane, quad| (copies[lane][1], copies[lane][2]) = (quad, transposed.quad(lane)));
        });
        assert_eq!(copies, records.map(|record| [record; 3]));
    }
}

#[test]
fn indices_are_compared_and_compressed_as_scalars_are() {
    let mut rng = fastrand::Rng::with_seed(1);
    for level in SimdLevel::supported().flat_map(|level| [level; 500]) {
        let mut any = || rng.u32(..) >> rng.u32(0..3);
        let (indices, limit): ([u32; LANES], _) = (std::array::from_fn(|_| any()), any());
        let (mut kept, mut len) = ([0; LANES], 0);
        dispatch!(level, simd => for part in each_part(simd, LANES) {
            let lanes = part.indices_below(&indices, limit) << part.first();
            len += part.compress(&indices, lanes, &mut kept[len..]);
        });
        assert_eq!(
            kept[..len],
            Vec::from_iter(indices.into_iter().filter(|&own| own < limit))
        );
    }
}

#[test]
fn extremes_treat_zeros_and_nan_as_scalars_do() {
    let values = [0.0, -0.0, f32::NAN, 1.0];
    let a = Lanes(std::array::from_fn(|lane| values[lane % 4]));
    let b = Lanes(std::array::from_fn(|lane| values[lane / 4]));
    for level in SimdLevel::supported() {
        let (mut lesser, mut greater) = (a, a);
        dispatch!(level, simd => for part in each_part(simd, LANES) {
            lesser.store(part, a.load(part).lesser(b.load(part)));
            greater.store(part, a.load(part).greater(b.load(part)));
        });
        for lane in 0..LANES {
            let (a, b) = (a.0[lane], b.0[lane]);
            assert_eq!(lesser.0[lane].to_bits(), a.lesser(b).to_bits());
            assert_eq!(greater.0[lane].to_bits(), a.greater(b).to_bits());
        }
    }
}

#[inline(always)]
fn workout<T: Real>(rotation: Quaternion<T>, spin: Vector<T>) -> Quaternion<T> {
    let turned = Quaternion::from_rotation_vector(rotation.to_matrix() * spin) * rotation;
    turned.integrate(spin, 0.01).slerp(rotation, spin.x)
}

#[test]
fn every_level_gives_the_scalar_bits() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..500 {
        let (mut rotations, mut spins) = (Quaternion::<Lanes>::default(), Vector::default());
        for lane in 0..LANES {
            rotations.set_lane(lane, random_rotation(&mut rng).into());
            spins.set_lane(lane, (random_vector(&mut rng) * 2.5).into());
        }
        for level in SimdLevel::supported() {
            let mut results = rotations;
            dispatch!(level, simd => for part in each_part(simd, LANES) {
                results.store(part, workout(rotations.load(part), spins.load(part)));
            });
            for lane in 0..LANES {
                let alone = workout(rotations.lane(lane), spins.lane(lane));
                let bits = |q: Quaternion| q.to_array().map(f32::to_bits);
                assert_eq!(bits(results.lane(lane)), bits(alone));
            }
        }
    }
}
