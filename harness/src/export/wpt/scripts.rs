//! The scripts that every exported test loads.

use anyhow::Result;
use serde_json::json;
use webmcp_conform_browser::scripts::{PREPARE, link};
use webmcp_conform_core::schema;
use webmcp_conform_system::folder::Folder;

const HOST: &str = include_str!("resources/host.js");
const RUN_CASES: &str = include_str!("resources/run-cases.js");
const JUDGE: &str = concat!(
    include_str!("resources/json.js"),
    include_str!("resources/json-schema.js"),
    include_str!("resources/judge.js"),
);

pub fn write(folder: &mut Folder<'_>) -> Result<()> {
    let driver = format!(
        "// The page driver of webmcp-conform. The source of each function is evaluated in a case's frame.\n\n\
        function loadPreparation() {{\nreturn {};\n}}\n\n\
        function loadDriver() {{\nreturn {};\n}}\n",
        link(PREPARE),
        link(HOST),
    );
    let meta_schemas = schema::meta_schemas().map(|schema| format!("  {},\n", json!(schema))).concat();
    let judge = format!(
        "{JUDGE}\n// The meta-schemas that https://json-schema.org publishes.\nconst META_SCHEMAS = [\n{meta_schemas}];\n"
    );
    folder.write("resources/driver.js", driver)?;
    folder.write("resources/judge.js", judge)?;
    folder.write("resources/run-cases.js", RUN_CASES)
}
