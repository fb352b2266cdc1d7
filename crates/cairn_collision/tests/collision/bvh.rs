use std::collections::BTreeMap;

use cairn_collision::bvh::{Aabb, Bvh};
use cairn_math::{SimdLevel, dispatch};

use super::*;

fn random_box(rng: &mut Rng) -> Aabb {
    let size = if rng.u8(0..50) == 0 { 30.0 } else { 2.0 };
    Aabb::around(random_vector(rng) * 20.0, random_vector(rng).abs() * size)
}

#[test]
fn queries_match_brute_force_through_any_edits() {
    let mut rng = Rng::with_seed(3);
    for items in [1, 20, 300, 3000] {
        let (mut tree, mut boxes) = (Bvh::default(), BTreeMap::new());
        for round in 0..300 {
            let edits = if round % 60 == 5 { items } else { 12 };
            for _ in 0..rng.u32(0..=edits) {
                let item = rng.u32(0..items);
                if rng.u8(0..4) == 0 {
                    tree.remove(item);
                    boxes.remove(&item);
                } else {
                    let bounds = random_box(&mut rng);
                    tree.set(item, bounds);
                    boxes.insert(item, bounds);
                }
            }
            tree.commit();
            let probe = random_box(&mut rng).grown(3.0);
            let met = boxes.iter().filter(|(_, bounds)| bounds.meets(probe));
            let right: Vec<u32> = met.map(|(&item, _)| item).collect();
            for level in SimdLevel::supported() {
                let mut found = Vec::new();
                dispatch!(level, simd => tree.query(simd, probe, |item| found.push(item)));
                found.sort_unstable();
                assert_eq!(found, right);
            }
        }
    }
}
