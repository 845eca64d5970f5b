//! `report` and `compare`, run as a user runs them. One program, so that it links once.

mod compare;
mod fixtures;
mod formats;
mod merging;
