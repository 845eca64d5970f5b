//! Dropping what a page is served with. Each of these makes a run cost a page of its own.

use webmcp_conform_core::Capability;

use super::Reducer;

pub(super) fn drop_parts(reducer: &mut Reducer<'_>) {
    reducer.edit(|input| input.scenario.watch.clear());
    reducer.edit(|input| input.scenario.headers.clear());
    reducer.edit(|input| input.scenario.pages.clear());
    for need in [Capability::Frames, Capability::Script] {
        reducer.edit(|input| input.scenario.needs.retain(|own| *own != need));
    }
}
