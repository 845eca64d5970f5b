//! The fuzzer against the model, and against copies of it with a bug planted in each.

mod against;
mod campaigns;
mod generators;
mod mutes;
mod oracles;
mod planted;
mod reduction;
mod running;
