//! Global memory that a work-group allocates, and alone can use until it ends.

use super::Pointer;
use super::address::{HEAP, HEAP_OBJECTS, LARGEST_HEAP_OBJECT};

#[derive(Default)]
pub(crate) struct Heap {
    pub blocks: Vec<Vec<u8>>,
    /// The places in `blocks` that can be used again.
    recycled: Vec<usize>,
}

impl Heap {
    /// The block is zeroed.
    pub fn allocate(&mut self, size: u32) -> Option<Pointer> {
        let blocks = &mut self.blocks;
        (blocks.len() < HEAP_OBJECTS && size <= LARGEST_HEAP_OBJECT).then(|| {
            let index = self.recycled.pop().unwrap_or(blocks.len());
            blocks.resize(blocks.len().max(index + 1), Vec::new());
            blocks[index] = vec![0; size as usize];
            Pointer::new(HEAP.base(index))
        })
    }

    /// Gives back a block, whose address a later one may have.
    pub fn recycle(&mut self, block: Pointer) {
        let index = HEAP.index(block.address);
        if self.blocks.get_mut(index).is_some_and(|it| !std::mem::take(it).is_empty()) {
            self.recycled.push(index);
        }
    }

    pub fn clear(&mut self) {
        self.blocks.clear();
        self.recycled.clear();
    }
}
