//! kite-lite behind the protocol, for `--exec`.

fn main() -> anyhow::Result<()> {
    webmcp_conform::exec::serve(kite_lite_adapter::kite_lite())
}
