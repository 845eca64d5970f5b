//! The npm package, whose tests are in JavaScript.

use std::process::Command;

use anyhow::ensure;
use webmcp_conform::testing::{Trial, requiring};

use crate::common::{Ended, node_module, repository};

pub fn trials() -> Vec<Trial> {
    vec![requiring("npm::the_package_works_in_an_empty_project", node_module("vitest"), |_| {
        let mut node = Command::new("node");
        node.arg(repository("harness/npm/test/package.test.js"));
        let ended =
            Ended::from(node.env("WEBMCP_CONFORM_BINARY", env!("CARGO_BIN_EXE_webmcp-conform")).output()?);
        ensure!(ended.code == Some(0), "{}{}", ended.stdout, ended.stderr);
        Ok(())
    })]
}
