//! A max-heap of numbered items, by an activity that fades.

pub struct Heap {
    /// By item.
    activity: Vec<f32>,
    /// By item: its place in `heap`, or `ABSENT`.
    places: Vec<u32>,
    /// Items, each beside a copy of its activity.
    heap: Vec<(f32, u32)>,
    /// What a full bump adds. Raising it is the cheap way to fade all earlier ones.
    increment: f32,
}

const ABSENT: u32 = u32::MAX;
const GROWTH: f32 = 1.01;

impl Default for Heap {
    fn default() -> Self {
        Self { activity: Vec::new(), places: Vec::new(), heap: Vec::new(), increment: 1.0 }
    }
}

impl Heap {
    /// A new item enters the heap at its first bump.
    pub fn resize(&mut self, items: usize) {
        self.activity.resize(items, 0.0);
        self.places.resize(items, ABSENT);
    }

    pub fn peek(&self) -> Option<usize> {
        self.heap.first().map(|&(_, item)| item as usize)
    }

    pub fn bump(&mut self, item: usize, weight: f32) {
        self.activity[item] += weight * self.increment;
        match self.places[item] {
            ABSENT => self.insert(item),
            place => self.sift_up(place as usize, item),
        }
    }

    pub fn decay(&mut self) {
        self.increment *= GROWTH;
        if self.increment > 1e20 {
            let copies = self.heap.iter_mut().map(|(activity, _)| activity);
            for it in self.activity.iter_mut().chain(copies) {
                *it /= self.increment;
            }
            self.increment = 1.0;
        }
    }

    pub fn insert(&mut self, item: usize) {
        if self.places[item] == ABSENT {
            self.heap.push(Default::default());
            self.sift_up(self.heap.len() - 1, item);
        }
    }

    pub fn pop(&mut self) {
        let (_, top) = self.heap.swap_remove(0);
        self.places[top as usize] = ABSENT;
        let Some(&sinking) = self.heap.first() else { return };
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let left = 2 * place + 1;
            let right = (left + 1).min(self.heap.len() - 1);
            let child = left + usize::from(self.heap[right].0 > self.heap[left].0);
            if self.heap[child].0 <= sinking.0 {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, sinking);
    }

    fn sift_up(&mut self, mut place: usize, item: usize) {
        let activity = self.activity[item];
        while place > 0 && self.heap[(place - 1) / 2].0 < activity {
            let parent = (place - 1) / 2;
            self.put(place, self.heap[parent]);
            place = parent;
        }
        self.put(place, (activity, item as u32));
    }

    fn put(&mut self, place: usize, entry: (f32, u32)) {
        self.heap[place] = entry;
        self.places[entry.1 as usize] = place as u32;
    }
}
