use cairn_math::{
    FULL_PRECISION, LANES, Lanes, SimdLevel, dispatch, each_part, reciprocal, reciprocal_sqrt,
};

/// Every float from 1 to 4: each mantissa with an even and an odd exponent.
fn every_mantissa() -> impl Iterator<Item = f32> {
    (1f32.to_bits()..4f32.to_bits()).map(f32::from_bits)
}

/// The greatest relative error, and the greatest in ulp.
fn worst(
    inputs: impl Iterator<Item = f32>,
    fast: impl Fn(f32) -> f32,
    exact: impl Fn(f64) -> f64,
) -> (f64, f64) {
    inputs.fold((0.0, 0.0), |(relative, ulps), x| {
        let right = exact(f64::from(x));
        let error = (f64::from(fast(x)) - right).abs();
        assert!(error.is_finite(), "at {x}");
        let size = right.abs() as f32;
        let ulp = f64::from(size - size.next_down());
        (relative.max(error / right.abs()), ulps.max(error / ulp))
    })
}

fn inverse_root(x: f64) -> f64 {
    1.0 / x.sqrt()
}

#[test]
fn inverse_root_keeps_its_stated_errors_over_every_mantissa() {
    assert!(worst(every_mantissa(), reciprocal_sqrt::<0, _>, inverse_root).0 < 0.035);
    assert!(worst(every_mantissa(), reciprocal_sqrt::<1, _>, inverse_root).0 < 0.00176);
    assert!(worst(every_mantissa(), reciprocal_sqrt::<2, _>, inverse_root).0 < 4.8e-6);
    let full = reciprocal_sqrt::<FULL_PRECISION, _>;
    let (relative, ulps) = worst(every_mantissa(), full, inverse_root);
    assert!(relative < 1.2e-7 && ulps <= 2.0, "{relative}, {ulps} ulp");
    assert_eq!(full(1.0), 1.0);
}

#[test]
fn reciprocal_keeps_its_stated_errors_over_every_mantissa() {
    assert!(worst(every_mantissa(), reciprocal::<0, _>, f64::recip).0 < 0.051);
    assert!(worst(every_mantissa(), reciprocal::<1, _>, f64::recip).0 < 0.00256);
    assert!(worst(every_mantissa(), reciprocal::<2, _>, f64::recip).0 < 6.7e-6);
    let full = reciprocal::<FULL_PRECISION, _>;
    let (relative, ulps) = worst(every_mantissa(), full, f64::recip);
    assert!(relative < 1.2e-7 && ulps <= 2.0, "{relative}, {ulps} ulp");
}

#[test]
fn full_precision_holds_over_the_stated_range() {
    let up_to = |high: f32| {
        (f32::MIN_POSITIVE.to_bits()..=high.to_bits())
            .step_by(4099)
            .map(f32::from_bits)
    };
    assert!(worst(up_to(f32::MAX), reciprocal_sqrt::<3, _>, inverse_root).1 <= 2.0);
    let both_signs = up_to(2f32.powi(125)).flat_map(|x| [x, -x]);
    assert!(worst(both_signs, reciprocal::<3, _>, f64::recip).1 <= 2.0);
}

#[test]
fn special_inputs_give_what_the_docs_say() {
    let subnormals = || (1..1 << 23).step_by(1021).map(f32::from_bits);
    for root in [
        reciprocal_sqrt::<1, f32>,
        reciprocal_sqrt::<2, f32>,
        reciprocal_sqrt::<3, f32>,
    ] {
        assert!((1e19..f32::MAX).contains(&root(0.0)));
        assert!(subnormals().all(|x| (9e18..f32::MAX).contains(&root(x))));
        assert!(!root(f32::INFINITY).is_finite());
        assert!(root(f32::NAN).is_nan());
    }
    for inverse in [
        reciprocal::<1, f32>,
        reciprocal::<2, f32>,
        reciprocal::<3, f32>,
    ] {
        for tiny in subnormals().chain([0.0]) {
            let huge = inverse(tiny) > 8e37 && inverse(-tiny) < -8e37;
            assert!(huge || inverse(tiny).is_nan() && reciprocal::<2, _>(tiny) > 8e37);
        }
        assert!(!inverse(f32::INFINITY).is_finite() && !inverse(f32::NEG_INFINITY).is_finite());
        assert!(inverse(f32::NAN).is_nan());
    }
}

#[test]
fn wide_forms_match_scalar_over_every_mantissa() {
    for level in SimdLevel::supported() {
        for first in (1f32.to_bits()..4f32.to_bits()).step_by(LANES) {
            let input = Lanes(std::array::from_fn(|i| f32::from_bits(first + i as u32)));
            let mut output = [Lanes::default(); 3];
            dispatch!(level, simd => for part in each_part(simd, LANES) {
                output[0].store(part, reciprocal_sqrt::<1, _>(input.load(part)));
                output[1].store(part, reciprocal_sqrt::<3, _>(input.load(part)));
                output[2].store(part, reciprocal::<3, _>(input.load(part)));
            });
            assert_eq!(output[0].0, input.0.map(reciprocal_sqrt::<1, _>));
            assert_eq!(output[1].0, input.0.map(reciprocal_sqrt::<3, _>));
            assert_eq!(output[2].0, input.0.map(reciprocal::<3, _>));
        }
    }
}
