//! Unicode's properties, where they do not depend on its version.
//!
//! A browser has a version of its own. regex-syntax has an older one than Chromium and ICU a newer,
//! so an answer counts only if the two agree.

use std::cell::RefCell;

use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{CodePointMapData, CodePointSetData, PropertyParser};
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Unicode {
    /// The members of each property in the older version, by its escape.
    older: RefCell<FxHashMap<String, Option<ClassUnicode>>>,
}

impl Unicode {
    /// Whether a character matches `\p{name}` or `\p{name=value}`.
    pub fn has(&self, c: char, name: &str, value: Option<&str>) -> Option<bool> {
        let escape = format!(r"\p{{{name}{}{}}}", value.map_or("", |_| "="), value.unwrap_or_default());
        let mut older = self.older.borrow_mut();
        let members = older.entry(escape).or_insert_with_key(|escape| members(escape)).as_ref()?.ranges();
        let had = members
            .get(members.partition_point(|range| range.end() < c))
            .is_some_and(|range| range.start() <= c);
        has_now(c, name, value).filter(|has| *has == had)
    }

    /// The characters that fold to the same one as this, itself among them.
    pub fn cases_of(&self, c: char) -> Option<Vec<char>> {
        // The versions disagree if it has gained another case between them.
        if !c.is_ascii() {
            self.has(c, "Changes_When_Casemapped", None)?;
        }
        let mut cases = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
        cases.case_fold_simple();
        Some(cases.iter().flat_map(|range| range.start()..=range.end()).collect())
    }
}

fn members(escape: &str) -> Option<ClassUnicode> {
    match regex_syntax::parse(escape).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(members)) => Some(members),
        HirKind::Literal(only) => {
            let only = str::from_utf8(&only.0).ok()?.chars();
            Some(ClassUnicode::new(only.map(|c| ClassUnicodeRange::new(c, c))))
        }
        _ => None,
    }
}

fn has_now(c: char, name: &str, value: Option<&str>) -> Option<bool> {
    let category = CodePointMapData::<GeneralCategory>::new().get(c);
    let script = |name| PropertyParser::<Script>::new().get_strict(name);
    Some(match (name, value) {
        ("General_Category" | "gc", Some(group)) => {
            PropertyParser::<GeneralCategoryGroup>::new().get_strict(group)?.contains(category)
        }
        ("Script" | "sc", Some(name)) => CodePointMapData::<Script>::new().get(c) == script(name)?,
        (_, Some(name)) => ScriptWithExtensions::new().has_script(c, script(name)?),
        ("Any", None) => true,
        ("ASCII", None) => c.is_ascii(),
        ("space", None) => c.is_whitespace(),
        ("Assigned", None) => category != GeneralCategory::Unassigned,
        (_, None) => CodePointSetData::new_for_ecma262(name.as_bytes())?.contains(c),
    })
}
