//! Names and prose as lower-case words.

/// Longer text is read no further, so that a page's size bounds the work.
const MAX_CHARACTERS: usize = 2000;

/// The words of prose or of an identifier: `placeOrder`, `place_order` and `Place order!` are alike.
/// A number keeps its decimal point.
pub fn split(text: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    let mut characters = text.chars().take(MAX_CHARACTERS).peekable();
    while let Some(character) = characters.next() {
        let is_point =
            character == '.' && previous.is_numeric() && characters.peek().is_some_and(char::is_ascii_digit);
        if !character.is_alphanumeric() && !is_point {
            previous = ' ';
            continue;
        }
        let is_number = |c: char| c.is_numeric() || c == '.';
        let starts_word = previous == ' '
            || (previous.is_lowercase() && character.is_uppercase())
            || is_number(previous) != is_number(character);
        match words.last_mut() {
            Some(word) if !starts_word => word.extend(character.to_lowercase()),
            _ => words.push(character.to_lowercase().collect()),
        }
        previous = character;
    }
    words
}

/// Where a run of words first occurs.
pub fn find(words: &[String], phrase: &[String]) -> Option<usize> {
    if phrase.is_empty() { None } else { words.windows(phrase.len()).position(|window| window == phrase) }
}

/// The first of the phrases, each of words with one space between, that occurs.
pub fn first_of(words: &[String], phrases: &[&'static str]) -> Option<&'static str> {
    let occurs = |phrase: &&str| (0..words.len()).any(|start| starts_with(&words[start..], phrase));
    phrases.iter().copied().find(occurs)
}

pub fn starts_with(words: &[String], phrase: &str) -> bool {
    let mut words = words.iter();
    phrase.split(' ').all(|wanted| words.next().is_some_and(|word| word == wanted))
}
