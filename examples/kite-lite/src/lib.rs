//! kite-lite as an implementation under test.

use kite_lite_core::{WebMcpTool, discover_webmcp_tools, parse_html};
use webmcp_conform::{Implementation, Tool, ToolsOnly};

pub fn kite_lite() -> impl Implementation {
    ToolsOnly::new("kite-lite", "0.1.5", |html: &str| {
        discover_webmcp_tools(&parse_html(html)).into_iter().map(tool).collect()
    })
}

fn tool(WebMcpTool { name, description, input_schema, .. }: WebMcpTool) -> Tool {
    Tool { name, description, input_schema, ..Tool::default() }
}
