//! Compares two JSON texts in one pass, for the usual case that only numbers have changed, such as
//! the positions of armies.

use std::ops::Range;

/// Replacing an array of this size is shorter than replacing two of its numbers.
const MAX_POINT_BYTES: usize = 40;

/// A step on the way to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Segment<'a> {
    /// A key as it is written, without its quotes.
    Key(&'a str),
    Index(usize),
}

/// Calls `changed` with the place and the new text of each number that differs, or of the point
/// that it is a part of. It gives up, perhaps after some calls, if anything else differs. So it does
/// if that value is an item or the first member of one, since the items have then probably moved.
pub(super) fn changed_numbers<'a>(
    old: &str,
    new: &'a str,
    mut changed: impl FnMut(&[Segment<'a>], &'a str) -> Option<()>,
) -> Option<()> {
    let mut place = Place { text: new, offset: 0, path: Vec::new(), in_first_member: false };
    let (mut from, mut to) = (0, 0);
    loop {
        let same = common_prefix(&old.as_bytes()[from..], &new.as_bytes()[to..]);
        (from, to) = (from + same, to + same);
        if (from, to) == (old.len(), new.len()) {
            return Some(());
        }
        let before = new.as_bytes()[..to].iter().rev().take(same);
        let digits = before.take_while(|byte| is_in_number(**byte)).count();
        let numbers = [number_at(old, from - digits)?, number_at(new, to - digits)?];
        let points = point_around(old, from).zip(point_around(new, to));
        let points = points.filter(|(old, new)| from - old.start == to - new.start);
        let (old_value, value) = points.unwrap_or_else(|| numbers.into());
        place.move_to(value.start)?;
        let is_id = match place.path[..] {
            [.., Segment::Index(_)] => true,
            [.., Segment::Index(_), _] => place.in_first_member,
            _ => false,
        };
        if is_id || old[old_value.clone()] == new[value.clone()] {
            return None;
        }
        (from, to) = (old_value.end, value.end);
        changed(&place.path, &new[value])?;
    }
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0);
    let start = 16 * blocks.take_while(|(a, b)| a == b).count();
    start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count()
}

fn is_in_number(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E')
}

fn number_at(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = &text.as_bytes()[start..];
    let length = rest.iter().take_while(|byte| is_in_number(**byte)).count();
    matches!(rest.first()?, b'0'..=b'9' | b'-').then_some(start..start + length)
}

/// The short array of numbers that holds the offset `at`, if there is one.
fn point_around(text: &str, at: usize) -> Option<Range<usize>> {
    let (before, after) = text.as_bytes().split_at(at);
    let is_other = |byte: &u8| !is_in_number(*byte) && *byte != b',';
    let start = at - before.iter().rev().take(MAX_POINT_BYTES).position(is_other)? - 1;
    let end = at + after.iter().take(MAX_POINT_BYTES).position(is_other)?;
    let is_point = (before[start], after[end - at]) == (b'[', b']');
    (is_point && end - start < MAX_POINT_BYTES).then_some(start..end + 1)
}

/// An offset in a JSON text, and the path of the value there.
struct Place<'a> {
    text: &'a str,
    offset: usize,
    path: Vec<Segment<'a>>,
    /// Whether the last bracket or comma was the start of an object.
    in_first_member: bool,
}

impl Place<'_> {
    /// Fails if `target` lies in a string.
    fn move_to(&mut self, target: usize) -> Option<()> {
        let (bytes, mut at, mut string) = (&self.text.as_bytes()[..target], self.offset, 0..0);
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            match byte {
                b'"' => {
                    let start = at;
                    while let byte = *bytes.get(at)?
                        && byte != b'"'
                    {
                        at += 1 + usize::from(byte == b'\\');
                    }
                    (string, at) = (start..at, at + 1);
                }
                b':' => *self.path.last_mut()? = Segment::Key(&self.text[string.clone()]),
                b'{' | b'[' => {
                    self.in_first_member = byte == b'{';
                    self.path.push(if byte == b'{' { Segment::Key("") } else { Segment::Index(0) });
                }
                b'}' | b']' => _ = self.path.pop(),
                b',' => {
                    self.in_first_member = false;
                    if let Segment::Index(index) = self.path.last_mut()? {
                        *index += 1;
                    }
                }
                _ => {}
            }
        }
        self.offset = at;
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(old: &str, new: &str) -> Option<String> {
        let mut found = String::new();
        changed_numbers(old, new, |path, number| {
            found += &format!("{path:?}={number} ");
            Some(())
        })?;
        Some(found)
    }

    #[test]
    fn it_finds_each_number_with_its_place() {
        let found = changes(
            r#"[{"id":"a\",[1","at":[1,-20]}, {"id":7,"e":{},"n":1e3}]"#,
            r#"[{"id":"a\",[1","at":[15,2]}, {"id":7,"e":{},"n":1e-3}]"#,
        );
        let expected = r#"[Index(0), Key("at")]=[15,2] "#;
        assert_eq!(found.unwrap(), format!(r#"{expected}[Index(1), Key("n")]=1e-3 "#));
    }

    #[test]
    fn it_gives_up_at_any_other_difference() {
        for (old, new) in [
            (r#"["a1"]"#, r#"["a2"]"#),
            (r#"["1é"]"#, r#"["1è"]"#),
            (r#"{"1":0}"#, r#"{"2":0}"#),
            ("[1]", "[1,null]"),
            ("[1,[]]", "[1]"),
            ("[1]", "[true]"),
            ("[[1],2]", "[[1,2]]"),
            ("[]", "[1]"),
            ("[[1],[2]]", "[[2],[3]]"),
            (r#"[{"id":1}]"#, r#"[{"id":2}]"#),
        ] {
            assert_eq!(changes(old, new), None, "{old} {new}");
        }
    }
}
