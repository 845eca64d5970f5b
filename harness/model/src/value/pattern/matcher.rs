//! Runs a pattern's instructions on a value, backtracking as ECMAScript says.
//!
//! Throughout, `None` means that the model cannot be sure of a browser's answer.

use std::ops::Range;

use oxc_regular_expression::ast::{BoundaryAssertionKind as Boundary, Modifier, Quantifier, Term};

use super::characters::{Characters, is_line_terminator, lengths};
use super::program::{Instruction, Mode, Program, Reference};
use crate::limits::Budget;

/// Chromium gives up after 1,000,000 by its own count, which is not quite ours.
const MAX_BACKTRACKS: usize = 200_000;
/// Each step may leave something to undo, so this also bounds the memory.
const MAX_STEPS: usize = 4_000_000;

/// The instruction to run next, and the index in the text.
type Place = (usize, usize);

/// What to do when the way ahead fails.
enum Fallback {
    Resume(Place),
    Restore(Register, usize),
}

#[derive(Clone, Copy)]
struct Register(usize);

/// The value of a group's registers while it has captured nothing.
const UNSET: usize = usize::MAX;

pub(super) struct Matcher<'m> {
    program: &'m Program<'m>,
    text: &'m [char],
    characters: Characters,
    budget: &'m Budget,
    /// Three for each group, then one for each instruction.
    registers: Vec<usize>,
    fallbacks: Vec<Fallback>,
    backtracks: usize,
    steps: usize,
}

impl<'m> Matcher<'m> {
    pub fn new(program: &'m Program<'m>, text: &'m [char], budget: &'m Budget) -> Self {
        let registers = vec![UNSET; 3 * program.groups.len() + program.instructions.len()];
        let (characters, fallbacks) = Default::default();
        Self { program, text, characters, budget, registers, fallbacks, backtracks: 0, steps: 0 }
    }

    pub fn matches(mut self) -> Option<bool> {
        self.run((0, 0))
    }

    /// Whether an `Accept` can be reached from here. If not, the registers are as they were.
    fn run(&mut self, mut place: Place) -> Option<bool> {
        let floor = self.fallbacks.len();
        while !matches!(self.program.instructions[place.0], Instruction::Accept) {
            self.pay(1)?;
            place = match self.step(place)?.or_else(|| self.backtrack(floor)) {
                Some(next) => next,
                None => return Some(false),
            };
        }
        // A lookaround is never entered again, but what it captured must still be undone.
        let own = self.fallbacks.split_off(floor);
        self.fallbacks.extend(own.into_iter().filter(|fallback| matches!(fallback, Fallback::Restore(..))));
        Some(true)
    }

    fn pay(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps <= MAX_STEPS && self.backtracks <= MAX_BACKTRACKS && self.budget.read_nodes(steps))
            .then_some(())
    }

    fn backtrack(&mut self, floor: usize) -> Option<Place> {
        self.backtracks += 1;
        while self.fallbacks.len() > floor {
            match self.fallbacks.pop()? {
                Fallback::Resume(place) => return Some(place),
                Fallback::Restore(register, value) => self.registers[register.0] = value,
            }
        }
        None
    }

    /// Runs one instruction. The inner `None` is a failure to match.
    fn step(&mut self, (at, index): Place) -> Option<Option<Place>> {
        let next = (at + 1, index);
        match self.program.instructions[at] {
            Instruction::Consume(term, mode) => return self.consume(term, mode, next),
            Instruction::Assert(kind, mode) => return Some(self.holds(kind, mode, index)?.then_some(next)),
            Instruction::Refer(reference, mode) => return self.match_again(reference, mode, next),
            Instruction::Look { is_negated, after } => {
                return Some((self.run(next)? != is_negated).then_some((after, index)));
            }
            Instruction::Jump(target) => return Some(Some((target, index))),
            Instruction::Repeat { quantifier, after } => {
                return Some(Some(self.repeat(quantifier, next, after)));
            }
            Instruction::EndRound { repeat, min } => return Some(self.end_round(repeat, min, index)),
            Instruction::AssertEnd | Instruction::Accept => {
                return Some((index == self.text.len()).then_some(next));
            }
            Instruction::Branch(other) => self.fallbacks.push(Fallback::Resume((other, index))),
            Instruction::OpenGroup { group } => self.set(Self::of_group(group)[0], index),
            Instruction::CloseGroup { group } => {
                let [opened, start, end] = Self::of_group(group);
                self.set(start, index.min(self.get(opened)));
                self.set(end, index.max(self.get(opened)));
            }
            Instruction::StartRepeat => self.set(self.of_instruction(at + 1), 0),
            Instruction::StartRound { ref groups } => {
                self.pay(groups.len())?;
                self.set(self.of_instruction(at), index);
                groups.clone().for_each(|group| self.set(Self::of_group(group)[1], UNSET));
            }
        }
        Some(Some(next))
    }

    /// Where the group was last opened, and the start and the end of what it captured.
    fn of_group(group: usize) -> [Register; 3] {
        [0, 1, 2].map(|offset| Register(3 * group + offset))
    }

    /// A `Repeat` keeps its count here, and a `StartRound` the index at which the round began.
    fn of_instruction(&self, at: usize) -> Register {
        Register(3 * self.program.groups.len() + at)
    }

    fn get(&self, register: Register) -> usize {
        self.registers[register.0]
    }

    fn set(&mut self, register: Register, value: usize) {
        let old = std::mem::replace(&mut self.registers[register.0], value);
        self.fallbacks.push(Fallback::Restore(register, old));
    }

    fn repeat(&mut self, quantifier: &Quantifier<'_>, round: Place, after: usize) -> Place {
        let (count, exit) = (self.get(self.of_instruction(round.0 - 1)) as u64, (after, round.1));
        if count < quantifier.min {
            return round;
        } else if Some(count) == quantifier.max {
            return exit;
        }
        let (first, second) = if quantifier.greedy { (round, exit) } else { (exit, round) };
        self.fallbacks.push(Fallback::Resume(second));
        first
    }

    /// A round that was optional must consume something.
    fn end_round(&mut self, repeat: usize, min: u64, index: usize) -> Option<Place> {
        let (count, began) =
            (self.get(self.of_instruction(repeat)), self.get(self.of_instruction(repeat + 1)));
        self.set(self.of_instruction(repeat), count + 1);
        ((count as u64) < min || index != began).then_some((repeat, index))
    }

    /// The next characters in the direction of matching, and the index past them.
    fn ahead(&self, index: usize, length: usize, mode: Mode) -> Option<(&'m [char], usize)> {
        let past = if mode.is_backward { index.checked_sub(length)? } else { index + length };
        Some((self.text.get(index.min(past)..index.max(past))?, past))
    }

    /// A class may hold strings, of which the longest is tried first.
    fn consume(&mut self, term: &Term<'_>, mode: Mode, (next, index): Place) -> Option<Option<Place>> {
        let mut longest = None;
        for length in lengths(term) {
            let Some((text, past)) = self.ahead(index, length, mode) else { break };
            self.pay(Characters::cost(term))?;
            if self.characters.matches(term, text, mode.flags)? {
                self.fallbacks.extend(longest.replace((next, past)).map(Fallback::Resume));
            }
        }
        Some(longest)
    }

    fn holds(&self, kind: Boundary, mode: Mode, index: usize) -> Option<bool> {
        let (before, after) =
            (index.checked_sub(1).map(|index| self.text[index]), self.text.get(index).copied());
        let is_edge = |side: Option<char>| {
            side.is_none_or(|c| mode.flags.contains(Modifier::M) && is_line_terminator(c))
        };
        let is_word =
            |side: Option<char>| side.map_or(Some(false), |c| self.characters.is_word(c, mode.flags));
        Some(match kind {
            Boundary::Start => is_edge(before),
            Boundary::End => is_edge(after),
            Boundary::Boundary => is_word(before)? != is_word(after)?,
            Boundary::NegativeBoundary => is_word(before)? == is_word(after)?,
        })
    }

    fn captured(&self, group: usize) -> Option<Range<usize>> {
        let [_, start, end] = Self::of_group(group).map(|register| self.get(register));
        (start != UNSET).then_some(start..end)
    }

    /// A group that took no part counts as having captured nothing.
    fn match_again(
        &mut self,
        reference: Reference<'_>,
        mode: Mode,
        (next, index): Place,
    ) -> Option<Option<Place>> {
        let groups = &self.program.groups;
        let captured = match reference {
            Reference::Numbered(group) => self.captured(group),
            Reference::Named(name) => (0..groups.len())
                .filter(|group| groups[*group].name.is_some_and(|own| own == name))
                .find_map(|group| self.captured(group)),
        };
        let wanted = &self.text[captured.unwrap_or_default()];
        self.pay(groups.len() + wanted.len())?;
        let Some((text, past)) = self.ahead(index, wanted.len(), mode) else { return Some(None) };
        let is_same = self.characters.spells(wanted.iter().map(|c| u32::from(*c)), text, mode.flags)?;
        Some(is_same.then_some((next, past)))
    }
}
