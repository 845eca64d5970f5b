//! V8's block coverage, as ranges that do not overlap.

use std::cmp::Reverse;

use serde::Deserialize;
use webmcp_conform_core::Executed;

/// An item of the answer to `Profiler.takePreciseCoverage`. Each start of a script may give one.
#[derive(Deserialize)]
pub(super) struct ScriptCoverage {
    pub url: String,
    functions: Vec<FunctionCoverage>,
}

#[derive(Deserialize)]
struct FunctionCoverage {
    ranges: Vec<Block>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Block {
    start_offset: u32,
    end_offset: u32,
    count: u32,
}

impl ScriptCoverage {
    /// Blocks nest, and the innermost one has the count that holds.
    pub fn executed(self) -> Vec<Executed> {
        let mut blocks: Vec<_> = self.functions.into_iter().flat_map(|function| function.ranges).collect();
        blocks.sort_by_key(|block| Reverse(block.end_offset - block.start_offset));
        let mut cuts: Vec<_> =
            blocks.iter().flat_map(|block| [block.start_offset, block.end_offset]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let mut counts = vec![0; cuts.len()];
        let index = |offset| cuts.partition_point(|cut| *cut < offset);
        for block in blocks {
            counts[index(block.start_offset)..index(block.end_offset)].fill(block.count);
        }
        let pieces = cuts.windows(2).zip(counts).filter(|(_, count)| *count > 0);
        pieces.map(|(cut, count)| Executed { range: cut[0]..cut[1], count }).collect()
    }
}
