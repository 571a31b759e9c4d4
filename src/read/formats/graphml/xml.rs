//! XML events from a `Source`, through quick-xml, with errors that show their line.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufRead, Read};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result, printable};
use crate::limits::size;
use crate::read::input::decode::transcode;
use crate::read::input::source::Source;

/// The longest tag or run of text, which may be a picture.
pub const MAX_EVENT: usize = 1 << 26;
/// Bytes that hold any XML declaration.
const MAX_DECLARATION: usize = 256;

/// Reads the rest of the input in the encoding that its XML declaration names.
pub fn heed_declaration(source: &mut Source) -> Result<()> {
    source.skip_space()?;
    let head = source.peek(MAX_DECLARATION)?;
    if let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(head).read_event()
        && let Some(Ok(label)) = declaration.encoding()
        && let Some(encoding) = encoding_called(&label)
        // UTF-16 is decoded already, and counts as UTF-8 here.
        && encoding.output_encoding() != UTF_8
    {
        transcode(source, encoding);
    }
    Ok(())
}

/// The encoding with this label. Python writes the name that it was given, such as `latin-1` or `iso_8859_2`.
fn encoding_called(label: &str) -> Option<&'static Encoding> {
    let spellings = [
        label.into(),
        label.replace('_', "-"),
        label.replace(['-', '_'], ""),
    ];
    let find = |spelling: &String| Encoding::for_label(spelling.as_bytes());
    spellings.iter().find_map(find)
}

/// The error for a tag or a text that is longer than `MAX_EVENT`.
pub fn too_long() -> Error {
    let limit = size(MAX_EVENT as u64);
    Error::limit(format!(
        "a tag or a text is longer than the limit of {limit}"
    ))
}

/// The events from some point of a file on. Closing tags are not matched, since their elements may have opened before.
pub struct Events<'a> {
    reader: quick_xml::Reader<Input<'a>>,
}

impl<'a> Events<'a> {
    pub fn new(source: &'a mut Source) -> Self {
        let mut reader = quick_xml::Reader::from_reader(Input { source, taken: 0 });
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        Self { reader }
    }

    /// The next event, whose text is kept in `buffer`.
    #[inline]
    pub fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>> {
        buffer.clear();
        self.reader.get_mut().taken = 0;
        self.reader.read_event_into(buffer).map_err(|error| {
            let error = self.explain(error);
            self.blame(error)
        })
    }

    /// Passes over white space, which is quicker than to make an event of it.
    #[inline]
    pub fn skip_space(&mut self) -> Result<()> {
        self.reader.get_mut().source.skip_space()?;
        Ok(())
    }

    pub fn source(&self) -> &Source {
        self.reader.get_ref().source
    }

    /// Blames the event that was read last.
    pub fn blame(&self, error: Error) -> Error {
        self.source().blame_last(self.reader.get_ref().taken, error)
    }

    fn explain(&mut self, error: quick_xml::Error) -> Error {
        let quick_xml::Error::Io(_) = error else {
            return malformed(error);
        };
        let input = self.reader.get_mut();
        if input.taken > MAX_EVENT {
            return too_long();
        }
        // The source repeats its own failure, with its kind.
        input.source.fill().err().unwrap_or(malformed(error))
    }
}

/// The value of an attribute, if the tag has it.
pub fn attribute<'a>(tag: &'a BytesStart, name: &str) -> Result<Option<Cow<'a, str>>> {
    let [value] = attributes(tag, [name])?;
    Ok(value)
}

/// The same for several, in one pass. Of two with one name, the first holds.
#[inline(always)]
pub fn attributes<'a, const N: usize>(
    tag: &'a BytesStart,
    names: [&str; N],
) -> Result<[Option<Cow<'a, str>>; N]> {
    let mut values = [const { None }; N];
    for found in tag.attributes().with_checks(false) {
        let found = found.map_err(malformed)?;
        if let Some(place) = names.iter().position(|&name| name == found.key.0)
            && values[place].is_none()
        {
            let value = found.normalized_value(XmlVersion::Implicit1_0);
            values[place] = Some(value.map_err(malformed)?);
        }
        if values.iter().all(Option::is_some) {
            break;
        }
    }
    Ok(values)
}

/// The value of an attribute that the tag must have.
pub fn required<'a>(tag: &'a BytesStart, name: &str) -> Result<Cow<'a, str>> {
    attribute(tag, name)?.ok_or_else(|| lacks(name))
}

pub fn lacks(name: &str) -> Error {
    Error::input(format!("this tag lacks its {name}"))
}

/// Appends the text that an event stands for, if any.
pub fn append_text(event: &Event, text: &mut String) -> Result<()> {
    match event {
        Event::Text(run) => *text += &run.xml10_content(),
        Event::CData(run) => *text += &run.xml10_content(),
        Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(malformed)? {
            Some(character) => text.push(character),
            None => {
                let unknown = || malformed("an entity is unknown");
                *text += resolve_xml_entity(entity).ok_or_else(unknown)?;
            }
        },
        _ => {}
    }
    Ok(())
}

fn malformed(error: impl Display) -> Error {
    let error = error.to_string();
    Error::input(format!("the XML is malformed: {}", printable(&error)))
}

/// The source as the XML reader wants it. It counts lines.
struct Input<'a> {
    source: &'a mut Source,
    /// The bytes of the present event.
    taken: usize,
}

impl BufRead for Input<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken > MAX_EVENT {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        // The second byte tells a CRLF from a CR.
        self.source.peek(2).map_err(io::Error::other)
    }

    #[inline]
    fn consume(&mut self, bytes: usize) {
        let ready = self.source.ready();
        let ends_line = |&at: &usize| {
            ready[at] == b'\n' || ready.get(at + 1).is_some_and(|&next| next != b'\n')
        };
        let endings = memchr::memchr2_iter(b'\n', b'\r', &ready[..bytes]);
        let lines = endings.filter(ends_line).count();
        self.source.consume(bytes, lines as u64);
        self.taken += bytes;
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.fill_buf()?.read(buffer)?;
        self.consume(bytes);
        Ok(bytes)
    }
}
