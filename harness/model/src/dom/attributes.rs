//! The attributes of all of a document's elements, packed together.
//!
//! A large page has hundreds of thousands. One allocation for each costs more than parsing them.

pub(super) struct Attributes {
    entries: Vec<Entry>,
    /// Each name, followed by its value.
    text: String,
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    name_length: u32,
    value_length: u32,
}

/// One element's attributes.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    start: u32,
    pub length: u16,
}

impl Attributes {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { entries: Vec::with_capacity(capacity), text: String::with_capacity(capacity * 16) }
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.entries[..])
    }

    /// Names and values, in source order.
    pub fn of(&self, span: Span) -> impl Iterator<Item = (&str, &str)> {
        self.entries_of(span).iter().map(|entry| (self.name(entry), self.value(entry)))
    }

    #[inline]
    pub fn get(&self, span: Span, name: &str) -> Option<&str> {
        let is_named = |entry: &&Entry| {
            entry.name_length as usize == name.len()
                && self.text.as_bytes()[entry.start as usize..].starts_with(name.as_bytes())
        };
        self.entries_of(span).iter().find(is_named).map(|entry| self.value(entry))
    }

    /// Adds an attribute after the others.
    #[inline]
    pub fn push(&mut self, span: &mut Span, name: &str, value: &str) {
        let (start, length) = (span.start as usize, usize::from(span.length));
        if start + length != self.entries.len() {
            span.start = self.entries.len() as u32;
            self.entries.extend_from_within(start..start + length);
        }
        let [start, name_length, value_length] = [self.text.len(), name.len(), value.len()].map(|n| n as u32);
        self.entries.push(Entry { start, name_length, value_length });
        self.text.push_str(name);
        self.text.push_str(value);
        span.length += 1;
    }

    pub fn remove(&mut self, span: &mut Span, name: &str) {
        let found = self.of(*span).position(|(own, _)| own == name);
        if let Some(index) = found {
            self.entries[span.start as usize..][index..span.length.into()].rotate_left(1);
            span.length -= 1;
        }
    }

    #[inline]
    fn entries_of(&self, span: Span) -> &[Entry] {
        &self.entries[span.start as usize..][..span.length.into()]
    }

    fn name(&self, entry: &Entry) -> &str {
        &self.text[entry.start as usize..][..entry.name_length as usize]
    }

    #[inline]
    fn value(&self, entry: &Entry) -> &str {
        &self.text[(entry.start + entry.name_length) as usize..][..entry.value_length as usize]
    }
}
