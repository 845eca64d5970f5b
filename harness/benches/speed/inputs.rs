//! What is measured. Generated pages are new in each run, so nothing can be tuned to them.

use std::time::SystemTime;

use webmcp_conform::fuzzing::Forms;
use webmcp_conform::fuzzing::generate::seeded;
use webmcp_conform_reference::read_page;
use webmcp_conform_system::files;

pub fn seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs()
}

pub fn generated(count: u64) -> Vec<String> {
    let seed = seed();
    (0..count).map(|index| seeded::<Forms>(seed, index).html).collect()
}

/// The HTML files below the folder that `BENCH_PAGES` names.
pub fn own_pages() -> Option<Vec<String>> {
    let paths = files::find(std::env::var_os("BENCH_PAGES")?.as_ref(), &["html"]).unwrap();
    Some(paths.iter().filter_map(|path| Some(read_page(path).ok()?.text.into_owned())).collect())
}

/// A shop's listing: a search form, then products that are mostly text and links.
pub fn listing(products: usize) -> String {
    let product = |n| {
        format!(
            "<article class=\"card card--wide\" data-id=\"{n}\"><a href=\"/products/{n}?from=list&amp;page=1\">\
             <img src=\"/img/{n}.webp\" alt=\"Product {n}\" loading=\"lazy\"></a>\n  <h2>Product {n}</h2>\n  \
             <p>Made to last, with <em>free</em> returns within thirty days of delivery.</p>\n  \
             <ul class=\"tags\"><li>New</li><li>In stock</li></ul></article>\n"
        )
    };
    format!(
        "<!doctype html><title>Shop</title>{}<main>{}</main>",
        many(0, 8),
        (0..products).map(product).collect::<String>()
    )
}

/// What there can be many of: what comes before them, and each one with its number for `#`.
pub const KINDS: [(&str, &str, &str); 5] = [
    ("labelled controls", "", "<label for=c#>Field #</label><input id=c# name=n# required>"),
    ("labels of one control", "<input id=c name=n>", "<label for=c>Label #</label>"),
    ("options", "<select name=n>", "<option value=#>Option #</option>"),
    ("radio buttons", "<fieldset>", "<label><input type=radio name=n value=# required>Choice #</label>"),
    ("forms", "", "</form><form toolname=t# tooldescription=d><input name=q><button>Go</button>"),
];

pub fn many(kind: usize, count: usize) -> String {
    let (_, opening, each) = KINDS[kind];
    let items: String = (0..count).map(|n| each.replace('#', &n.to_string())).collect();
    format!("<form toolname=t tooldescription=d>{opening}{items}</form>")
}
