//! Which controls become parameters, and why the others do not.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{ControlType, Element, FormIndex};

/// The controls that share a name, which an agent fills with one argument.
pub struct Parameter<'d> {
    /// The controls' `name`, trimmed.
    pub name: &'d str,
    /// What it takes.
    pub shape: Shape,
    /// The first or only control.
    pub control: Element<'d>,
    others: Vec<Element<'d>>,
    pub(crate) form: Element<'d>,
    /// Whether any of the controls has `required`.
    pub required: bool,
}

/// The kind of argument that a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A string or a number, for a control of this type.
    Field(ControlType),
    /// A boolean.
    Checkbox,
    /// An array of the checkboxes' values.
    CheckboxGroup,
    /// The value of one radio button.
    RadioGroup,
    /// The value of one option.
    Select,
    /// An array of the options' values.
    SelectMultiple,
}

/// Why an agent cannot fill a control that its form lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// It is disabled, by itself or by a fieldset.
    Disabled,
    /// It is typed into, and has `readonly`.
    ReadOnly,
    /// Its `name` is missing or blank.
    Unnamed,
    /// Other controls have its name, and they are not all radio buttons or all checkboxes.
    SharedName,
    /// A hidden input with no `toolparamdescription`.
    Undescribed,
    /// A file input, a button, an output, a fieldset or an object.
    Unfillable,
}

/// A form's controls, sorted into parameters and the rest.
pub struct Parameters<'d> {
    /// In the order in which their names first appear.
    pub included: Vec<Parameter<'d>>,
    /// The other controls, each with the reason.
    pub omitted: Vec<(Element<'d>, Omission)>,
}

struct Group<'d> {
    first: Element<'d>,
    kind: ControlType,
    others: Vec<Element<'d>>,
    is_mixed: bool,
}

impl<'d> Parameters<'d> {
    /// Sorts the controls of a form.
    pub fn of(form: Element<'d>, forms: &FormIndex<'d>) -> Self {
        Self::sort(form, forms, false)
    }

    /// What the schema offers. Chromium treats the lack of a name as the name `""`, though nothing
    /// is ever submitted under it.
    pub(crate) fn offered(form: Element<'d>, forms: &FormIndex<'d>) -> Vec<Parameter<'d>> {
        Self::sort(form, forms, true).included
    }

    fn sort(form: Element<'d>, forms: &FormIndex<'d>, unnamed_too: bool) -> Self {
        let controls = forms.controls(form);
        let mut groups = IndexMap::with_capacity_and_hasher(controls.len(), FxBuildHasher);
        let mut omitted = Vec::new();
        for &(control, kind) in controls {
            match name_of(control, kind) {
                Err(omission) => omitted.push((control, omission)),
                Ok("") if !unnamed_too => omitted.push((control, Omission::Unnamed)),
                Ok(name) => {
                    groups
                        .entry(name)
                        .and_modify(|group: &mut Group<'d>| {
                            group.others.push(control);
                            group.is_mixed |= kind != group.kind;
                        })
                        .or_insert(Group { first: control, kind, others: Vec::new(), is_mixed: false });
                }
            }
        }
        let mut included = Vec::with_capacity(groups.len());
        for (name, group) in groups {
            let mut members = std::iter::once(group.first).chain(group.others.iter().copied());
            match group.shape() {
                Err(omission) => omitted.extend(members.map(|control| (control, omission))),
                Ok(shape) => {
                    // Even where HTML ignores the attribute, as on a range.
                    let required = members.any(|control| control.has("required"));
                    included.push(Parameter {
                        name,
                        shape,
                        control: group.first,
                        others: group.others,
                        form,
                        required,
                    });
                }
            }
        }
        Self { included, omitted }
    }
}

/// A control that is refused here takes no part, not even in a clash of names.
fn name_of(control: Element<'_>, kind: ControlType) -> Result<&str, Omission> {
    if kind == ControlType::Object {
        Err(Omission::Unfillable)
    } else if !matches!(kind, ControlType::Output | ControlType::Fieldset) && control.is_disabled() {
        Err(Omission::Disabled)
    } else if kind.is_typed_into() && control.has("readonly") {
        Err(Omission::ReadOnly)
    } else {
        Ok(control.control_name())
    }
}

impl Group<'_> {
    fn shape(&self) -> Result<Shape, Omission> {
        use ControlType::*;
        let is_alone = self.others.is_empty();
        match self.kind {
            _ if self.is_mixed => Err(Omission::SharedName),
            Radio => Ok(Shape::RadioGroup),
            Checkbox if is_alone => Ok(Shape::Checkbox),
            Checkbox => Ok(Shape::CheckboxGroup),
            File | Submit | Image | Reset | Button | Fieldset | Output | Object => Err(Omission::Unfillable),
            _ if !is_alone => Err(Omission::SharedName),
            Hidden if self.first.non_empty("toolparamdescription").is_none() => Err(Omission::Undescribed),
            Select if self.first.has("multiple") => Ok(Shape::SelectMultiple),
            Select => Ok(Shape::Select),
            kind => Ok(Shape::Field(kind)),
        }
    }
}

impl<'d> Parameter<'d> {
    /// In tree order.
    pub fn controls(&self) -> impl Iterator<Item = Element<'d>> {
        std::iter::once(self.control).chain(self.others.iter().copied())
    }

    /// Whether it has more than one control.
    pub fn is_group(&self) -> bool {
        !self.others.is_empty()
    }

    /// The options, radio buttons or checkboxes whose values an argument chooses from.
    pub fn choices(&self) -> Vec<Element<'d>> {
        match self.shape {
            Shape::Select | Shape::SelectMultiple => crate::options(self.control).collect(),
            _ => self.controls().collect(),
        }
    }
}
