use std::f32::consts::PI;

use cairn_math::{atan2, sin_cos, sinc_cos_of_square, wrap_angle};

#[test]
fn sine_and_cosine_keep_their_stated_error() {
    for step in -500_000..=500_000 {
        let angle = step as f32 * 0.002;
        let (sin, cos) = sin_cos(angle);
        let (right_sin, right_cos) = f64::from(angle).sin_cos();
        assert!((f64::from(sin) - right_sin).abs() < 3e-7, "{angle}");
        assert!((f64::from(cos) - right_cos).abs() < 3e-7, "{angle}");
    }
}

#[test]
fn the_short_series_hands_over_with_no_loss() {
    for step in 1..=200_000 {
        let square = (step as f32 * 1e-5).powi(2);
        let (sinc, cos) = sinc_cos_of_square(square);
        let angle = f64::from(square).sqrt();
        assert!(
            (f64::from(sinc) - angle.sin() / angle).abs() < 3e-7,
            "{angle}"
        );
        assert!((f64::from(cos) - angle.cos()).abs() < 3e-7, "{angle}");
    }
}

#[test]
fn huge_angles_stay_on_the_unit_circle() {
    for angle in [1e6, -3e7, 7e12, f32::MAX, f32::MIN] {
        let (sin, cos) = sin_cos(angle);
        assert!((sin.hypot(cos) - 1.0).abs() < 1e-6, "{angle}");
    }
}

#[test]
fn arc_tangent_keeps_its_stated_error() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500_000 {
        let (y, x) = (rng.f32() - 0.5, rng.f32() - 0.5);
        let error = f64::from(atan2(y, x)) - f64::from(y).atan2(f64::from(x));
        assert!(error.abs() < 4e-7, "{y} {x}");
    }
    assert_eq!(atan2(0.0, 0.0), 0.0);
    assert_eq!(atan2(0.0, -1.0), PI);
}

#[test]
fn wrapping_removes_whole_turns() {
    for turns in -5..=5 {
        assert!((wrap_angle(-3.0 + turns as f32 * 2.0 * PI) + 3.0).abs() < 1e-5);
    }
}
