//! One scene with every feature, whose hash must be the same on every CPU.
//!
//! It is built with no trigonometry and no `Quat` arithmetic, which differ between platforms.

mod four_d;
mod planar;
mod scene;

use cairn_solver::*;

use self::scene::Scene;

const STEPS: u32 = 1000;

/// A hash of the state, the events and some queries after each step, and of a 4D and a 2D scene.
pub fn hash(simd: SimdLevel, executor: &dyn Executor) -> Result<u64, Box<dyn core::error::Error>> {
    let mut scene = Scene::new(simd)?;
    let mut hash = 0u64;
    // FNV-1a, by words.
    let mut mix = |word: u64| hash = (hash ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(23);
    let bits = |vector: Vec3| vector.to_array().map(|x| u64::from(x.to_bits()));
    for step in 0..STEPS {
        scene.play(step)?;
        let world = &mut scene.world;
        world.step_with_hook(1.0 / 60.0, executor, |_, contact| {
            contact.enabled = contact.normal.y.abs() > 0.7
        })?;
        mix(world.state_hash());
        for event in world.contact_events() {
            event
                .bodies
                .iter()
                .for_each(|body| mix(body.index() as u64));
            mix(event
                .impact
                .map_or(0, |impact| impact.impulse.to_bits().into()));
        }
        let (filter, from) = (
            QueryFilter::default(),
            Vec3::new((step % 40) as f32 - 20.0, 9.0, 0.3),
        );
        let ray = Ray::new(from, Vec3::new(0.1, -1.0, 0.05), 20.0);
        let hits = [
            world.cast_ray(&ray, &filter)?,
            world.cast_shape(&Shape::cone(0.3, 0.5), Quat::IDENTITY, &ray, &filter)?,
            world.project_point(from, 20.0, &filter)?,
        ];
        hits.into_iter()
            .flatten()
            .flat_map(|hit| bits(hit.point + hit.normal))
            .for_each(&mut mix);
    }
    mix(four_d::hash(simd, executor)?);
    mix(planar::hash(simd, executor)?);
    Ok(hash)
}

/// The hash for a JavaScript host, or zero after an error.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "wasm has no stdout")]
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn cairn_hash() -> u64 {
    hash(SimdLevel::detect(), &SingleThread).unwrap_or(0)
}
