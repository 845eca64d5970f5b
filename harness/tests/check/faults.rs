//! Pages with one fault each.

use webmcp_conform_check::RULES;

use crate::{auto, expand, form, found};

const SIZES: &str = "<option>small<option>medium<option>large</select>";
const RADIOS: &str = "<input type=radio name=r value=a><input type=radio name=r value=b>";

/// The rules that need a file's bytes or a running page, which the tests of those show.
const SHOWN_ELSEWHERE: [&str; 6] = [
    "malformed-bytes",
    "never-settles",
    "value-not-kept",
    "dead-listener",
    "scripts-not-run",
    "no-tool-forms",
];

/// A rule, a page, and the source that its only diagnostic points at.
#[rustfmt::skip]
fn faults() -> Vec<(&'static str, String, &'static str)> {
    let described = |text: &str, controls: &str| form(controls).replace("=Does", &format!("='{text}'"));
    let risky = |attributes, controls| ("risky-autosubmit", auto(attributes, controls), "toolautosubmit");
    vec![
        ("missing-name", auto("", ""), "<form  tooldescription=Does toolautosubmit>"),
        ("invalid-name", auto("toolname='a b'", ""), "toolname='a b'"),
        ("invalid-name", auto("toolname", ""), "toolname"),
        ("duplicate-name", form("") + &auto("toolname='t'", ""), "toolname='t'"),
        ("missing-description", "<form toolname=t toolautosubmit>".into(), "<form toolname=t toolautosubmit>"),
        ("empty-description", described(" ", ""), "tooldescription=' '"),
        ("unnamed-required", form("<input id=a required>"), "<input id=a required>"),
        ("unnamed-required", auto("id=f toolname=t", "") + "<input name=' ' form=f required>", "<input name=' ' form=f required>"),
        ("unnamed-control", form("<input id=a>"), "<input id=a>"),
        ("unnamed-control", form("<input name=a TPD=A><input TPD=B>"), "<input TPD=B>"),
        ("unnamed-control", form("<input name=a TPD=A><label>Town <input id=b></label>"), "<input id=b>"),
        ("unnamed-control", form("<input name=a TPD=A><label><input type=checkbox> Gift</label>"), "<input type=checkbox>"),
        ("prevented-without-response", auto("toolname=t onsubmit='return false'", ""), "onsubmit='return false'"),
        ("prevented-without-response", auto("toolname=t onsubmit='go(); return false;'", "<script>function go() {}</script>"), "onsubmit='go(); return false;'"),
        ("hidden-review-form", form("").replace("=Does", "=Does hidden"), "<form toolname=t tooldescription=Does hidden>"),
        ("hidden-review-form", format!("<div style='display: none'>{}", form("")), "<form toolname=t tooldescription=Does>"),
        ("unknown-attribute", "<form data-toolname=t></form>".into(), "data-toolname=t"),
        ("unknown-attribute", form("<label>A<input name=a data-TPD=A></label>"), "data-TPD=A"),
        ("unsatisfiable", form("<input type=number name=n min=5 max=4.5 TPD=N>"), "<input type=number name=n min=5 max=4.5 TPD=N>"),
        ("unsatisfiable", form("<input type=month name=m min=2027-02 max=2027-01 TPD=M>"), "<input type=month name=m min=2027-02 max=2027-01 TPD=M>"),
        ("no-submit-button", form("").replace("<button>", "<button type=button>"), "<form toolname=t tooldescription=Does>"),
        ("disabled-submit-button", form("").replace("<button>", "<button disabled>"), "disabled"),
        ("autosubmit-false", form("").replace("=Does", "=Does toolautosubmit=False"), "toolautosubmit=False"),
        ("shared-name", form("<input name='a[]' id=1><input name=' a[] '>"), "<input name='a[]' id=1>"),
        ("shared-name", form("<input type=hidden name=s><select name=s multiple><option>a</select>"), "<select name=s multiple>"),
        ("hidden-checkbox-pair", form("<input type=hidden name=c><input type=checkbox name=c>"), "<input type=checkbox name=c>"),
        ("required-file", form("<input type=file name=f required>"), "<input type=file name=f required>"),
        ("custom-element", form("<x-stars name=r></x-stars>"), "<x-stars name=r>"),
        ("custom-element", form("<x-editable name=r></x-editable>"), "<x-editable name=r>"),
        ("invalid-pattern", form(r"<input name=a pattern='[\w-]+' TPD=A>"), r"pattern='[\w-]+'"),
        ("no-options", form("<select name=s TPD=S></select>"), "<select name=s TPD=S>"),
        ("no-options", form("<select name=s required TPD=S><option value=''>Pick</select>"), "<select name=s required TPD=S>"),
        ("duplicate-value", form("<fieldset TPD=R><input type=radio name=r><input type=radio name=r id=2></fieldset>"), "<input type=radio name=r id=2>"),
        ("undescribed-parameter", form("<input name=q aria-label=Query>"), "<input name=q aria-label=Query>"),
        ("undescribed-parameter", form("<input type=date name=d>"), "<input type=date name=d>"),
        ("undescribed-parameter", form("<label for=a></label><label><input id=a name=a></label>"), "<input id=a name=a>"),
        ("undescribed-parameter", form("<fieldset TPD=A><input name=a></fieldset>"), "<input name=a>"),
        ("undescribed-parameter", form(&format!("<fieldset><legend>R</legend>{RADIOS}</fieldset>")), "<input type=radio name=r value=a>"),
        ("group-description", form(&RADIOS.replace("value=b", "value=b TPD=Size")), "TPD=Size"),
        ("group-description", form(&format!("<fieldset TPD=R><fieldset>{RADIOS}</fieldset></fieldset>")), "<input type=radio name=r value=a>"),
        ("honeypot", form("<input name=site hidden tabindex=-1>"), "<input name=site hidden tabindex=-1>"),
        ("honeypot", form("<input name=site style='DISPLAY: none !important'>"), "<input name=site style='DISPLAY: none !important'>"),
        ("honeypot", form("<p style='left:-5000px'><input name=site></p>"), "<input name=site>"),
        ("honeypot", form("<p class=hidden><label>Don’t fill this out <input name=site></label></p>"), "<input name=site>"),
        ("honeypot", form("<input type=checkbox name=botcheck>"), "<input type=checkbox name=botcheck>"),
        ("honeypot", auto("toolname=t netlify-honeypot=site", "<input name=site>"), "<input name=site>"),
        ("unknown-attribute", form("<label>A<input name=a tool-param-description=A></label>"), "tool-param-description=A"),
        ("unknown-attribute", form("<input name=a TPD=A toolparamtitle=A>"), "toolparamtitle=A"),
        ("unknown-attribute", form("").replace("=Does", "=Does tolautosubmit"), "tolautosubmit"),
        ("misplaced-attribute", "<div toolname=t></div>".into(), "toolname=t"),
        ("misplaced-attribute", form("<label TPD=A>A<input name=a></label>"), "TPD=A"),
        ("misplaced-attribute", form("<input type=file name=f TPD=F>"), "TPD=F"),
        ("signal-form", form("<input [formField]='f.a' required>"), "toolname=t"),
        ("signal-form", auto("[formRoot]=f toolname=t", ""), "toolname=t"),
        risky("toolname=anmelden", "<input type=password name=p TPD=P>"),
        risky("toolname=pagar", "<input name=n autocomplete='billing CC-NUMBER' TPD=N>"),
        risky("toolname=supprimer", "<input type=hidden name=_method value=DELETE>"),
        risky("toolname=kontakt", "<input type=email name=e TPD=E><textarea name=n TPD=N></textarea>"),
        risky("toolname=t method=post", "<textarea name=comment TPD=C></textarea>"),
        risky("toolname=t action=mailto:a@example.org", ""),
        risky("toolname=deleteAccount", ""),
        risky("toolname=delete_list", ""),
        risky("toolname=t method=post action=/shop/checkout/", ""),
        risky("toolname=t", "<button>Place order</button>"),
        ("description-repeats-schema", described("Books. Fields: day, partySize", "<input name=day TPD=D><input name=party_size TPD=P>"), "tooldescription='Books. Fields: day, partySize'"),
        ("description-repeats-schema", described("Small, medium or large", &format!("<select name=s TPD=S>{SIZES}")), "tooldescription='Small, medium or large'"),
        ("parameter-repeats-schema", form(&format!("<select name=s TPD='small/medium/large'>{SIZES}")), "TPD='small/medium/large'"),
        ("parameter-repeats-schema", form("<input type=number name=n min=0.5 max=8 TPD='Between 0.5 and 8.'>"), "TPD='Between 0.5 and 8.'"),
        ("dependent-field", form("<input type=checkbox name=gift TPD=G><p hidden><input name=note TPD=N></p>"), "<input name=note TPD=N>"),
        ("dependent-field", form(&format!("<select name=s TPD=S>{SIZES}<select name=c disabled></select>")), "<select name=c disabled>"),
        ("valueless-widget", form("<canvas></canvas>"), "<canvas>"),
        ("valueless-widget", form("<div contenteditable><p contenteditable></div>"), "<div contenteditable>"),
        ("wizard", auto("toolname=join_step1", "") + &auto("toolname=join_step2", ""), "toolname=join_step1"),
    ]
}

#[test]
fn each_fault_gets_one_diagnostic_at_its_source() {
    let wrong = faults().into_iter().filter(|(rule, page, source)| found(page) != [(*rule, expand(source))]);
    let wrong: Vec<_> =
        wrong.map(|(rule, page, _)| format!("{rule}: {page}\n  {:?}", found(&page))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_rule_has_a_fault_here_and_a_row_in_the_docs() {
    let (faults, docs) = (faults(), include_str!("../../../docs/check.md"));
    for rule in RULES {
        let is_shown =
            SHOWN_ELSEWHERE.contains(&rule.name) || faults.iter().any(|fault| fault.0 == rule.name);
        assert!(is_shown, "no page shows {}", rule.name);
        let row = format!("| `{}` | {} | {} |", rule.name, rule.severity, rule.summary);
        assert!(docs.contains(&row), "docs/check.md lacks the row\n{row}");
    }
}

#[test]
fn a_form_that_misspells_everything_is_still_checked() {
    let found = found("<form tool-name=t tooldesc=d><input name=q><button>");
    let rules: Vec<_> = found.iter().map(|found| found.0).collect();
    let expected = [
        "missing-name",
        "missing-description",
        "unknown-attribute",
        "unknown-attribute",
        "undescribed-parameter",
    ];
    assert_eq!(rules, expected);
}
