//! A pattern's syntax tree as a list of instructions, so that matching needs no deep recursion.

use std::ops::Range;

use oxc_regular_expression::ast::{
    self, BoundaryAssertionKind, LookAroundAssertionKind as LookAround, Modifier, Term,
};

/// The flags and the direction in force at one place in a pattern.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub flags: Modifier,
    /// A lookbehind is matched from right to left.
    pub is_backward: bool,
}

/// Each `usize` is the index of another instruction, unless it is named otherwise.
pub(super) enum Instruction<'t> {
    /// A character, a dot, an escape or a class.
    Consume(&'t Term<'t>, Mode),
    Assert(BoundaryAssertionKind, Mode),
    /// Goes on with the next instruction, and with this one if that fails.
    Branch(usize),
    Jump(usize),
    OpenGroup {
        group: usize,
    },
    CloseGroup {
        group: usize,
    },
    /// Matches again what a group captured.
    Refer(Reference<'t>, Mode),
    /// Its body follows, up to an `Accept` just before `after`.
    Look {
        is_negated: bool,
        after: usize,
    },
    /// Sets the count of the `Repeat` that follows to zero.
    StartRepeat,
    /// Chooses between another round, which follows, and what comes `after` the last.
    Repeat {
        quantifier: &'t ast::Quantifier<'t>,
        after: usize,
    },
    /// Forgets what these groups captured in the round before.
    StartRound {
        groups: Range<usize>,
    },
    EndRound {
        repeat: usize,
        min: u64,
    },
    AssertEnd,
    Accept,
}

#[derive(Clone, Copy)]
pub(super) enum Reference<'t> {
    Numbered(usize),
    /// Groups in different alternatives may share a name.
    Named(&'t str),
}

pub(super) struct Program<'t> {
    pub instructions: Vec<Instruction<'t>>,
    /// The capturing groups, in the order in which they open in the source.
    pub groups: Vec<&'t ast::CapturingGroup<'t>>,
}

impl<'t> Program<'t> {
    pub fn of(pattern: &'t ast::Pattern<'t>) -> Self {
        let mut program = Self { instructions: Vec::new(), groups: Vec::new() };
        terms_of(&pattern.body).for_each(|term| program.find_groups(term));
        program.add_disjunction(&pattern.body, Mode { flags: Modifier::empty(), is_backward: false });
        program.instructions.extend([Instruction::AssertEnd, Instruction::Accept]);
        program
    }

    fn find_groups(&mut self, term: &'t Term<'t>) {
        let body = match term {
            Term::Quantifier(quantifier) => return self.find_groups(&quantifier.body),
            Term::CapturingGroup(group) => {
                self.groups.push(group);
                &group.body
            }
            Term::IgnoreGroup(group) => &group.body,
            Term::LookAroundAssertion(assertion) => &assertion.body,
            _ => return,
        };
        terms_of(body).for_each(|term| self.find_groups(term));
    }

    fn groups_before(&self, offset: u32) -> usize {
        self.groups.partition_point(|group| group.span.start < offset)
    }

    /// Keeps a place for an instruction that points further on.
    fn reserve(&mut self) -> usize {
        self.instructions.push(Instruction::Accept);
        self.instructions.len() - 1
    }

    fn add_disjunction(&mut self, disjunction: &'t ast::Disjunction<'t>, mode: Mode) {
        let Some((last, others)) = disjunction.body.split_last() else { return };
        let mut exits = Vec::new();
        for alternative in others {
            let branch = self.reserve();
            self.add_alternative(alternative, mode);
            exits.push(self.reserve());
            self.instructions[branch] = Instruction::Branch(self.instructions.len());
        }
        self.add_alternative(last, mode);
        for exit in exits {
            self.instructions[exit] = Instruction::Jump(self.instructions.len());
        }
    }

    fn add_alternative(&mut self, alternative: &'t ast::Alternative<'t>, mode: Mode) {
        if mode.is_backward {
            alternative.body.iter().rev().for_each(|term| self.add_term(term, mode));
        } else {
            alternative.body.iter().for_each(|term| self.add_term(term, mode));
        }
    }

    fn add_term(&mut self, term: &'t Term<'t>, mode: Mode) {
        let last = match term {
            Term::BoundaryAssertion(assertion) => Instruction::Assert(assertion.kind, mode),
            Term::LookAroundAssertion(assertion) => return self.add_look(assertion, mode),
            Term::Quantifier(quantifier) => return self.add_repeat(quantifier, mode),
            Term::IgnoreGroup(group) => {
                let modified = |own: &ast::Modifiers| (mode.flags | own.enabling) - own.disabling;
                let flags = group.modifiers.as_ref().map_or(mode.flags, modified);
                return self.add_disjunction(&group.body, Mode { flags, ..mode });
            }
            Term::CapturingGroup(capturing) => {
                let group = self.groups_before(capturing.span.start);
                self.instructions.push(Instruction::OpenGroup { group });
                self.add_disjunction(&capturing.body, mode);
                Instruction::CloseGroup { group }
            }
            Term::IndexedReference(to) => {
                Instruction::Refer(Reference::Numbered(to.index as usize - 1), mode)
            }
            Term::NamedReference(to) => Instruction::Refer(Reference::Named(to.name.as_str()), mode),
            _ => Instruction::Consume(term, mode),
        };
        self.instructions.push(last);
    }

    fn add_look(&mut self, assertion: &'t ast::LookAroundAssertion<'t>, mode: Mode) {
        let is_backward = matches!(assertion.kind, LookAround::Lookbehind | LookAround::NegativeLookbehind);
        let is_negated =
            matches!(assertion.kind, LookAround::NegativeLookahead | LookAround::NegativeLookbehind);
        let look = self.reserve();
        self.add_disjunction(&assertion.body, Mode { is_backward, ..mode });
        self.instructions.push(Instruction::Accept);
        self.instructions[look] = Instruction::Look { is_negated, after: self.instructions.len() };
    }

    fn add_repeat(&mut self, quantifier: &'t ast::Quantifier<'t>, mode: Mode) {
        self.instructions.push(Instruction::StartRepeat);
        let repeat = self.reserve();
        let groups = self.groups_before(quantifier.span.start)..self.groups_before(quantifier.span.end);
        self.instructions.push(Instruction::StartRound { groups });
        self.add_term(&quantifier.body, mode);
        self.instructions.push(Instruction::EndRound { repeat, min: quantifier.min });
        self.instructions[repeat] = Instruction::Repeat { quantifier, after: self.instructions.len() };
    }
}

fn terms_of<'t>(disjunction: &'t ast::Disjunction<'t>) -> impl Iterator<Item = &'t Term<'t>> {
    disjunction.body.iter().flat_map(|alternative| &alternative.body)
}
