//! The order in which a sparse Cholesky factorisation takes its bodies, and what that costs.

use core::cmp::Reverse;
use std::collections::BinaryHeap;

/// Minimum-degree ordering: always take the body with the fewest neighbours left, the lowest in a
/// tie. Taking it links those neighbours to each other.
#[derive(Clone, Debug, Default)]
pub(crate) struct Elimination {
    /// The bodies in the order taken.
    pub order: Vec<u32>,
    /// For each body, sorted, the neighbours that it had when it was taken.
    pub neighbours: Vec<Vec<u32>>,
    is_taken: Vec<bool>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Elimination {
    /// Orders `count` bodies, and returns the number of block products in one factorisation. It
    /// gives up as soon as that passes `budget`.
    pub fn run(
        &mut self,
        count: usize,
        links: impl Iterator<Item = [u32; 2]>,
        budget: usize,
    ) -> Option<usize> {
        if self.neighbours.len() < count {
            self.neighbours.resize(count, Vec::new());
        }
        self.neighbours[..count].iter_mut().for_each(Vec::clear);
        for [a, b] in links {
            self.link(a, b);
            self.link(b, a);
        }
        self.order.clear();
        self.is_taken.clear();
        self.is_taken.resize(count, false);
        self.queue.clear();
        let degrees = self.neighbours[..count]
            .iter()
            .map(|list| list.len() as u32);
        self.queue.extend(degrees.zip(0..).map(Reverse));

        let mut cost = 0;
        while let Some(Reverse((degree, body))) = self.queue.pop() {
            let (index, degree) = (body as usize, degree as usize);
            if self.is_taken[index] || self.neighbours[index].len() != degree {
                continue;
            }
            cost += degree * (degree + 1) / 2;
            if cost > budget {
                return None;
            }
            self.is_taken[index] = true;
            self.order.push(body);
            let around = core::mem::take(&mut self.neighbours[index]);
            for &neighbour in &around {
                self.neighbours[neighbour as usize].retain(|&other| other != body);
                for &other in around.iter().filter(|&&other| other != neighbour) {
                    self.link(neighbour, other);
                }
                let degree = self.neighbours[neighbour as usize].len() as u32;
                self.queue.push(Reverse((degree, neighbour)));
            }
            self.neighbours[index] = around;
        }
        Some(cost)
    }

    fn link(&mut self, from: u32, to: u32) {
        let list = &mut self.neighbours[from as usize];
        if let Err(place) = list.binary_search(&to) {
            list.insert(place, to);
        }
    }
}
