//! `report` and `compare`, run as a user runs them. One program, so that it links once.

mod causes;
#[path = "../common/mod.rs"]
mod common;
mod compare;
mod fixtures;
mod formats;
mod merging;
mod publishing;
mod scores;
