//! Which parts of two traces are compared.

use std::sync::LazyLock;

use webmcp_conform_core::{EntryKind, Watch};

/// How much of a trace is compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// What the model is trusted on.
    Modelled,
    /// Every field of every entry, and their order.
    All,
}

static MODELLED: LazyLock<Vec<Watch>> = LazyLock::new(|| {
    let watches = "tools values active input change invalid focus submit.submitter submit.agentInvoked \
                   submit.data toolactivated toolcancel toolchange.count result result.error request";
    watches.split(' ').map(|watch| watch.parse().expect("these are real fields")).collect()
});

static ALL: LazyLock<Vec<Watch>> = LazyLock::new(|| {
    use EntryKind::*;
    let kinds = MODELLED.iter().map(|watch| watch.kind);
    let kinds =
        std::collections::BTreeSet::from_iter(kinds.chain([Click, KeyDown, BeforeInput, Reset, Focused]));
    // Steps are compared one by one, and the other three repeat what a result says.
    let fields = |kind| {
        Watch::all_fields(kind).filter(|field| !["step", "settled", "parsed", "scriptError"].contains(field))
    };
    kinds.into_iter().flat_map(|kind| fields(kind).map(move |field| watch(kind, Some(field)))).collect()
});

impl Scope {
    pub fn watches(self) -> &'static [Watch] {
        if self == Self::All { &ALL } else { &MODELLED }
    }

    pub fn kinds(self) -> Vec<EntryKind> {
        let mut kinds: Vec<_> = self.watches().iter().map(|watch| watch.kind).collect();
        kinds.dedup();
        kinds
    }
}

/// The watch of one field that a view has shown, or of a kind's usual fields.
pub(crate) fn watch(kind: EntryKind, field: Option<&str>) -> Watch {
    let text = field.map_or_else(|| kind.to_string(), |field| format!("{kind}.{field}"));
    text.parse().expect("a view shows only real fields")
}
