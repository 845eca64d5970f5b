//! Pages that look a little like faults, and get no diagnostic.

use crate::{auto, form, found};

const SIZES: &str = "<option>small<option>medium<option>large</select>";

fn assert_silent(pages: &[String]) {
    let noisy = pages.iter().filter(|page| !found(page).is_empty());
    let noisy: Vec<_> = noisy.map(|page| format!("{page}\n  {:?}", found(page))).collect();
    assert!(noisy.is_empty(), "{}", noisy.join("\n"));
}

#[test]
fn ordinary_controls() {
    let controls = [
        "<input type=hidden name=csrf value=x><input type=hidden name=id><input type=hidden name=id>",
        "<input type=hidden name=a><button name=a value=save>S</button><input type=submit name=a><input type=reset>",
        "<input name=a disabled required><input readonly required><fieldset disabled><input required></fieldset>",
        "<input name=a TPD=A><input name=a disabled>",
        "<label>Password <input type=password name=p></label><label><input type=checkbox> Show</label>",
        "<input type=file name=photo><output name=total></output>",
        "<input name=q aria-description=Query tooltip=Help data-tool-name=q>",
        "<input type=time name=t min=22:00 max=06:00 TPD=T><input type=range name=r min=9 max=1 TPD=R>",
        "<input type=number name=n min=3 max=3 TPD=N>",
        "<fieldset TPD=Size><input type=radio name=r value=a TPD=Size><input type=radio name=r value=b></fieldset>",
        "<fieldset TPD=Address><label>Street <input name=s></label><label>Town <input name=t></label></fieldset>",
        "<select name=c TPD=Country><option>NO<optgroup label=All><option>NO<option>SE</select>",
        "<ion-icon name=search></ion-icon><x-field name=a><input name=a TPD=A></x-field>",
        "<x-stars name=r></x-stars><input type=hidden name=r TPD=Rating>",
        "<label><input type=checkbox name=c hidden> Agree</label><input name=lang hidden TPD=Language>",
        "<select name=s tabindex=-1 aria-hidden=true hidden TPD=S><option>a</select>",
        "<input name=q TPD=Q><div hidden><label>More <input name=more></label></div>",
        "<canvas role=img></canvas><div contenteditable=false></div>",
    ];
    assert_silent(&controls.map(form));
}

#[test]
fn forms_that_are_not_meant_as_tools() {
    assert_silent(&[
        "<form tooltip=Help title=x><input required><input name=a pattern=(></form>".into(),
        "<tool-card toolname='a b' tool-name=x></tool-card><input name=fragment TPD=Part>".into(),
        format!("{0}<template>{0}</template><!-- {0} --><script>'{0}'</script>", form("")),
    ]);
}

#[test]
fn forms_that_may_submit_at_once() {
    assert_silent(&[
        auto("toolname=search role=search", "<input type=search name=q TPD=Words>"),
        auto(
            "toolname=add_to_cart method=post action=/cart",
            "<input type=number name=n min=1 max=9 TPD=Count>",
        ),
        auto("toolname=apply_coupon method=post action=/checkout", "<input name=code TPD=Code>"),
        auto(
            "toolname=save_draft method=post",
            "<input type=email name=to TPD=To><textarea name=message TPD=M></textarea>",
        ),
        auto("toolname=track_order", "<input type=email name=e TPD=E><input name=order TPD=O>"),
        auto("toolname=translate method=post", "<textarea name=text TPD=Text></textarea>"),
        auto("toolname=find_places_to_buy", ""),
    ]);
}

#[test]
fn forms_that_a_script_may_answer_or_show() {
    let hidden = form("").replace("=Does", "=Does hidden");
    assert_silent(&[
        auto("toolname=t onsubmit='return false'", "<script>onsubmit = e => e.respondWith(1)</script>"),
        auto("toolname=t onsubmit='return false'", "<script src=app.js></script>"),
        auto("toolname=t onsubmit='if (!ok()) return false'", ""),
        auto("toolname=t hidden data-toolname=t", ""),
        format!("{hidden}<script>document.modelContext.addEventListener('toolactivated', show)</script>"),
        format!("<div hidden>{}</div><script src=tabs.js></script>", form("")),
        form("").replace("=Does", "=Does class='hidden md:flex'"),
        "<form data-tool-name=hammer></form>".into(),
    ]);
}

#[test]
fn descriptions_that_explain() {
    assert_silent(&[
        form("<input name=make TPD=M><input name=model TPD=M>")
            .replace("=Does", "='Search cars by make and model'"),
        form(&format!("<select name=s TPD='The size, such as small or large'>{SIZES}")),
        form(&format!("<select name=s TPD='small feeds one, medium feeds two and large feeds four'>{SIZES}")),
        form("<select name=s TPD='S=小, M=中, L=大, XL=特大'><option>S<option>M<option>L<option>XL</select>"),
        form("<input type=range name=v min=0 max=9 TPD='0 is silent and 9 is loud'>"),
        form("<input type=date name=d min=2027-01-01 max=2027-01-09 TPD='2027-01-01 to 2027-01-09'>"),
    ]);
}

#[test]
fn templates() {
    assert_silent(&[
        format!("{{% if short %}}{0}{{% else %}}{0}{{% endif %}}", form("")),
        auto("toolname='{{ tool.name }}'", ""),
        auto("toolname='edit_<?= $id ?>'", ""),
        "<form [attr.toolname]=n :tooldescription=d><input :name=n required><button :disabled=busy>".into(),
        "<form toolname=t tooldescription=Does>{% csrf_token %}{{ form.submit }}</form>".into(),
        form("<input asp-for=Email required><input name=a pattern='{{ rule }}' TPD=A>"),
        form("<select name=s TPD=S>{% for o in all %}{{ o.html }}{% endfor %}</select>"),
        form("{% if long %}<textarea name=a></textarea>{% else %}<input name=a>{% endif %}"),
        form("<input name=a v-if=short><textarea name=a v-else></textarea>"),
    ]);
}
