//! Reducing an input's HTML.

use webmcp_conform_core::{Action, Scenario};

use super::{Latitude, Reducer};
use crate::Input;
use crate::markup::{self, Piece, Tag};

/// Types that stand for their relatives, so that one cause is not found once for each.
const PLAIN_TYPES: &[&str] = &["number", "date", "radio", "checkbox", "time", "range"];

fn put(input: &mut Input, pieces: &[Piece]) {
    input.scenario.html = markup::join(pieces);
}

fn with(pieces: &[Piece], index: usize, piece: Piece) -> Vec<Piece> {
    [&pieces[..index], &[piece], &pieces[index + 1..]].concat()
}

/// The position of the end tag that matches the start tag at `start`.
fn end_of(pieces: &[Piece], start: usize) -> Option<usize> {
    let Piece::Tag(Tag { name, .. }) = &pieces[start] else { return None };
    let (end_tag, mut depth) = (format!("</{name}>"), 0);
    (start..pieces.len()).find(|&index| {
        match &pieces[index] {
            Piece::Tag(tag) if tag.name == *name => depth += 1,
            Piece::Other(text) if text.eq_ignore_ascii_case(&end_tag) => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

/// The page's markup, then that of each step or handler that inserts some.
fn sources(input: &mut Input) -> impl Iterator<Item = &mut String> {
    let Scenario { html, steps, handlers, .. } = &mut input.scenario;
    let actions = steps.iter_mut().chain(handlers.iter_mut().flat_map(|handler| &mut handler.actions));
    std::iter::once(html).chain(actions.filter_map(|action| match action {
        Action::Insert { html, .. } => Some(html),
        _ => None,
    }))
}

pub(super) fn drop_parts(reducer: &mut Reducer<'_>) {
    let all = Vec::from_iter(sources(&mut reducer.best).map(|html| markup::split(html)));
    for (place, pieces) in all.into_iter().enumerate() {
        drop_pieces(reducer, pieces, &|input, pieces| {
            *sources(input).nth(place).expect("only markup changes here") = markup::join(pieces);
        });
    }
}

fn drop_pieces(reducer: &mut Reducer<'_>, pieces: Vec<Piece>, put: &dyn Fn(&mut Input, &[Piece])) {
    let keeps_names = reducer.latitude > Latitude::SameNames;
    let mut pieces = reducer.shrink(pieces, put);
    for start in (0..pieces.len()).rev() {
        if let Some(end) = end_of(&pieces, start) {
            let unwrapped = [&pieces[..start], &pieces[start + 1..end], &pieces[end + 1..]].concat();
            if reducer.edit(|input| put(input, &unwrapped)) {
                pieces = unwrapped;
            }
        }
    }
    for index in 0..pieces.len() {
        if let Piece::Tag(tag) = pieces[index].clone() {
            // A name that was needed so far stays. Chromium's parameter `""` would only confuse.
            let (name, others): (Vec<_>, _) =
                tag.attributes.iter().cloned().partition(|(name, _)| keeps_names && name == "name");
            let retag = |attributes: &[(String, String)]| {
                Piece::Tag(Tag { attributes: [&name, attributes].concat(), ..tag.clone() })
            };
            let kept = reducer.shrink(others, |input, some| put(input, &with(&pieces, index, retag(some))));
            pieces[index] = retag(&kept);
        }
    }
}

pub(super) fn simplify(reducer: &mut Reducer<'_>) {
    let mut pieces = markup::split(&reducer.best.scenario.html);
    for index in 0..pieces.len() {
        let replace = |input: &mut Input, piece: Piece| put(input, &with(&pieces, index, piece));
        pieces[index] = match pieces[index].clone() {
            Piece::Tag(tag) => {
                Piece::Tag(simplify_tag(reducer, tag, |input, tag| replace(input, Piece::Tag(tag))))
            }
            Piece::Other(text) if text.starts_with('<') && text.len() < 40 => continue,
            Piece::Other(text) => Piece::Other(
                reducer.simplify_text(&text, &["x"], |input, text| replace(input, Piece::Other(text.into()))),
            ),
        };
    }
}

fn simplify_tag(reducer: &mut Reducer<'_>, mut tag: Tag, replace: impl Fn(&mut Input, Tag)) -> Tag {
    let plain_names: &[&str] = match tag.name.as_str() {
        "input" if tag.get("name").is_none() && tag.get("type").is_some() => &["button"],
        "form" | "input" | "option" => &[],
        "select" | "textarea" => &["input"],
        _ if tag.get("name").is_some() => &["input"],
        _ => &["div", "b"],
    };
    let renamed = |name: &str| Tag { name: name.into(), ..tag.clone() };
    if let Some(name) = plain_names
        .iter()
        .find(|name| **name == tag.name || reducer.substitute(|input| replace(input, renamed(name))))
    {
        tag = renamed(name);
    }
    for index in 0..tag.attributes.len() {
        let (name, value) = &tag.attributes[index];
        let revalued = |value: &str| {
            let mut tag = tag.clone();
            tag.attributes[index].1 = value.into();
            tag
        };
        let plain: &[&str] = match name.as_str() {
            "toolname" => &["t", "u"],
            "tooldescription" => &["d", "e"],
            "name" => &["a", "b"],
            "id" | "for" | "form" => continue,
            "type" => {
                let mut relatives = PLAIN_TYPES.iter().map(|kind| revalued(kind));
                let plain = relatives.find(|plain| reducer.substitute(|input| replace(input, plain.clone())));
                tag = plain.unwrap_or(tag);
                continue;
            }
            _ if value.is_empty() => &["1", "x", ""][if is_flag(name) { 2 } else { 0 }..],
            _ if is_flag(name) => &[""],
            _ => &["1", "2", "x", "0.1", "-1"],
        };
        tag = revalued(&reducer.simplify_text(value, plain, |input, value| replace(input, revalued(value))));
    }
    tag
}

fn is_flag(name: &str) -> bool {
    let mut flags = crate::generate::tables::FLAGS.iter().flat_map(|(_, row)| *row);
    flags.any(|flag| *flag == name) || ["toolautosubmit", "novalidate", "selected"].contains(&name)
}
