//! The fuzzer against the model, and against copies of it with a bug planted in each.

mod campaigns;
mod generators;
mod oracles;
mod planted;
