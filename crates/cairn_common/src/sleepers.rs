//! The islands that are asleep, each with its contacts.

/// The bodies of one island, and its pairs of type `P`.
#[derive(Clone, Debug)]
pub struct SleepingIsland<P> {
    /// Empty if the island is unused.
    pub bodies: Vec<u32>,
    /// Only those that touch. The broad phase finds the others again.
    pub pairs: Vec<P>,
}

/// Islands by index. They keep their memory from one use to the next.
#[derive(Clone, Debug)]
pub struct Sleepers<P> {
    /// Used or not.
    pub islands: Vec<SleepingIsland<P>>,
    unused: Vec<u32>,
}

impl<P> Default for Sleepers<P> {
    fn default() -> Self {
        Self {
            islands: Vec::new(),
            unused: Vec::new(),
        }
    }
}

impl<P> Sleepers<P> {
    /// These islands, if just those with no bodies are `unused`.
    pub fn new(islands: Vec<SleepingIsland<P>>, unused: Vec<u32>) -> Option<Self> {
        let mut listed = unused.clone();
        listed.sort_unstable();
        let empty = (0..).zip(&islands).filter(|(_, own)| own.bodies.is_empty());
        (empty.map(|(index, _)| index).eq(listed)).then_some(Self { islands, unused })
    }

    /// The indices of the unused islands. The last is the next to be used.
    pub fn unused(&self) -> &[u32] {
        &self.unused
    }

    /// Whether nothing sleeps.
    pub fn is_empty(&self) -> bool {
        self.unused.len() == self.islands.len()
    }

    /// The index of an empty island, for the caller to fill.
    pub fn take_unused(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.islands.push(SleepingIsland {
                bodies: Vec::new(),
                pairs: Vec::new(),
            });
            self.islands.len() as u32 - 1
        })
    }

    /// An island that wakes, for the caller to empty.
    pub fn release(&mut self, index: u32) -> &mut SleepingIsland<P> {
        self.unused.push(index);
        &mut self.islands[index as usize]
    }

    /// The pairs of all islands.
    pub fn pairs(&self) -> impl Iterator<Item = &P> + Clone {
        self.islands.iter().flat_map(|island| &island.pairs)
    }
}
