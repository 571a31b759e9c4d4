//! GraphML. Nested graphs are flattened. If every node has a `name` of its own, that names it; otherwise its id does.

use std::io::{self, BufRead, Read};

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use crate::board::Words;
use crate::error::{Error, Result, quoted};
use crate::limits::size;
use crate::read::DEEPEST;
use crate::read::draft::{Direction, Draft};
use crate::read::input::decode;
use crate::read::input::source::Source;
use crate::read::list::EdgeList;

/// The longest tag or run of text, which may be a picture.
const LONGEST: usize = 1 << 26;

/// What lasts from one graph of a file to the next.
#[derive(Default)]
pub struct Graphml {
    open: Vec<Element>,
    /// The id of the key whose data names a node.
    name_key: Option<String>,
}

struct Element {
    tag: String,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Root,
    /// With its edges' default direction.
    Graph(Option<bool>),
    Node(u32),
    Edge,
    /// The data that names a node.
    Name(u32),
    Other,
}

/// One graph, as far as it is read.
struct Graph {
    list: EdgeList,
    direction: Direction,
    /// For each vertex: the line of the first edge that has it, until its node is met; then 0.
    undeclared: Vec<u64>,
    /// For each vertex, its place in `names`.
    named: Vec<Option<u32>>,
    names: Words,
    text: String,
}

impl Graphml {
    /// Starts on a file, in the encoding that it declares.
    pub fn start(source: &mut Source) -> Result<Self> {
        source.skip_space()?;
        let head = source.peek(256)?;
        if let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(head).read_event()
            && let Some(Ok(label)) = declaration.encoding()
            && let Some(encoding) = encoding_rs::Encoding::for_label(label.as_bytes())
            // UTF-16 is decoded already, and counts as UTF-8 here.
            && encoding.output_encoding() != encoding_rs::UTF_8
        {
            decode::transcode(source, encoding);
        }
        Ok(Self::default())
    }

    /// The next graph. `weighted` is set if it has weights.
    pub fn graph(&mut self, source: &mut Source, weighted: &mut bool) -> Result<Option<Draft>> {
        let (list, (direction, undeclared, named, names, text)) =
            (EdgeList::new(&source.limits), Default::default());
        let mut graph = Graph {
            list,
            direction,
            undeclared,
            named,
            names,
            text,
        };
        let (mut reader, mut buffer) = (
            quick_xml::Reader::from_reader(Lines { source, taken: 0 }),
            Vec::new(),
        );
        // Each graph has a fresh reader, so `open` checks the tags.
        (
            reader.config_mut().check_end_names,
            reader.config_mut().allow_unmatched_ends,
        ) = (false, true);
        reader.config_mut().expand_empty_elements = true;
        loop {
            buffer.clear();
            let event = reader.read_event_into(&mut buffer);
            let Lines { source, taken } = reader.get_mut();
            let ended = match event {
                Ok(Event::Eof) if self.open.is_empty() => return Ok(None),
                Ok(Event::Eof) => {
                    return Err(source.cut_short("the input ends before its closing tags"));
                }
                Ok(event) => self.follow(event, &mut graph, source.line_number(), weighted),
                Err(quick_xml::Error::Io(_)) if *taken > LONGEST => Err(Error::limit(format!(
                    "a tag or a text is longer than the limit of {}",
                    size(LONGEST as u64)
                ))),
                Err(error @ quick_xml::Error::Io(_)) => source.fill().and(Err(malformed(error))),
                Err(error) => Err(malformed(error)),
            };
            if ended.map_err(|error| source.blame_last(*taken, error))? {
                return graph.finish().map(Some);
            }
            *taken = 0;
        }
    }

    /// Takes in one event, and tells whether it ends a graph.
    fn follow(
        &mut self,
        event: Event,
        graph: &mut Graph,
        line: u64,
        weighted: &mut bool,
    ) -> Result<bool> {
        let within = self.open.last().map(|element| element.role);
        match (event, within) {
            (Event::Start(_), _) if self.open.len() == DEEPEST => {
                return Err(Error::limit(format!(
                    "elements are nested deeper than the limit of {DEEPEST}"
                )));
            }
            (Event::Start(tag), _) => {
                let role = self.enter(&tag, within, graph, line, weighted)?;
                self.open.push(Element {
                    tag: tag.name().0.into(),
                    role,
                });
            }
            (Event::End(tag), _) => {
                let element = self
                    .open
                    .pop()
                    .filter(|element| element.tag == tag.name().0);
                match element
                    .ok_or_else(|| {
                        Error::input("this closing tag does not match the last open one")
                    })?
                    .role
                {
                    Role::Graph(directed) if self.open.len() == 1 => {
                        directed
                            .filter(|_| graph.list.pairs.len() == 0)
                            .inspect(|&all| graph.direction.state(0..0, all));
                        return Ok(true);
                    }
                    Role::Name(vertex) if !graph.text.trim().is_empty() => {
                        graph.named[vertex as usize] = Some(graph.names.len() as u32);
                        graph.names.push(std::mem::take(&mut graph.text).trim());
                    }
                    _ => {}
                }
            }
            (_, Some(Role::Name(_))) if graph.text.len() > LONGEST => {
                return Err(Error::input("a name runs on and on"));
            }
            (Event::Text(text), Some(Role::Name(_))) => graph.text += &text.xml10_content(),
            (Event::CData(text), Some(Role::Name(_))) => graph.text += &text.xml10_content(),
            (Event::GeneralRef(entity), Some(Role::Name(_))) => {
                match entity.resolve_char_ref().map_err(malformed)? {
                    Some(character) => graph.text.push(character),
                    None => {
                        graph.text += resolve_xml_entity(&entity)
                            .ok_or_else(|| malformed("an entity is unknown"))?
                    }
                }
            }
            _ => {}
        }
        Ok(false)
    }

    fn enter(
        &mut self,
        tag: &BytesStart,
        within: Option<Role>,
        graph: &mut Graph,
        line: u64,
        weighted: &mut bool,
    ) -> Result<Role> {
        let attribute = |name: &str| {
            let found = tag.try_get_attribute(name).map_err(malformed)?;
            found
                .map(|found| {
                    found
                        .normalized_value(XmlVersion::Implicit1_0)
                        .map_err(malformed)
                })
                .transpose()
        };
        let required = |name: &str| {
            attribute(name)?.ok_or_else(|| Error::input(format!("this tag lacks its {name}")))
        };
        let direction = |name: &str| match attribute(name)?.as_deref() {
            None => Ok(None),
            Some("directed" | "true" | "1") => Ok(Some(true)),
            Some("undirected" | "false" | "0") => Ok(Some(false)),
            Some(other) => Err(Error::input(format!(
                "{} is no value for {name}",
                quoted(other)
            ))),
        };
        Ok(match (tag.local_name().as_ref(), within) {
            ("graphml", None) => Role::Root,
            (other, None) => {
                let name = if other == "gexf" {
                    "GEXF".into()
                } else {
                    format!("XML with the root {}", quoted(other))
                };
                return Err(crate::read::detect::signature::foreign(
                    &name,
                    crate::read::detect::signature::CONVERT,
                ));
            }
            ("key", Some(Role::Root)) => {
                match (
                    attribute("attr.name")?.as_deref(),
                    attribute("for")?.as_deref(),
                ) {
                    (Some("name"), None | Some("node" | "all")) => {
                        self.name_key = Some(required("id")?.into())
                    }
                    (Some("weight"), None | Some("edge" | "all")) => *weighted = true,
                    _ => {}
                }
                Role::Other
            }
            ("graph", Some(Role::Root | Role::Node(_) | Role::Edge)) => {
                Role::Graph(direction("edgedefault")?)
            }
            ("node", Some(Role::Graph(_))) => {
                let id = required("id")?;
                let vertex = graph.vertex(&id, line)?;
                if std::mem::take(&mut graph.undeclared[vertex as usize]) == 0 {
                    return Err(Error::input(format!(
                        "a second node has the id {}",
                        quoted(&*id)
                    )));
                }
                Role::Node(vertex)
            }
            ("edge", Some(Role::Graph(default))) => {
                let pair = [
                    graph.vertex(&required("source")?, line)?,
                    graph.vertex(&required("target")?, line)?,
                ];
                let edge = graph.list.pairs.len();
                direction("directed")?
                    .or(default)
                    .inspect(|&directed| graph.direction.state(edge..edge + 1, directed));
                graph.list.push(pair)?;
                Role::Edge
            }
            ("hyperedge", Some(Role::Graph(_))) => {
                return Err(Error::input("a board cannot have hyperedges"));
            }
            ("data", Some(Role::Node(vertex)))
                if self.name_key.is_some()
                    && attribute("key")?.as_deref() == self.name_key.as_deref() =>
            {
                graph.text.clear();
                Role::Name(vertex)
            }
            _ => Role::Other,
        })
    }
}

impl Graph {
    fn vertex(&mut self, id: &str, line: u64) -> Result<u32> {
        let vertex = self.list.vertex(id.as_bytes())?;
        if vertex as usize == self.named.len() {
            self.undeclared.push(line);
            self.named.push(None);
        }
        Ok(vertex)
    }

    fn finish(mut self) -> Result<Draft> {
        if let Some((vertex, &line)) = (0..).zip(&self.undeclared).find(|(_, line)| **line > 0) {
            return Err(Error::input(format!(
                "no node has this edge's end {}",
                quoted(self.list.name(vertex))
            ))
            .at_line(line));
        }
        if !self.named.contains(&None) {
            self.list.rename(
                self.named
                    .iter()
                    .flatten()
                    .map(|&place| self.names.get(place)),
            )?;
        }
        self.list.finish(self.direction)
    }
}

fn malformed(error: impl std::fmt::Display) -> Error {
    Error::input(format!(
        "the XML is malformed: {}",
        crate::error::printable(&error.to_string())
    ))
}

/// The source as the XML reader wants it. It counts lines, and the bytes of the present event.
struct Lines<'a> {
    source: &'a mut Source,
    taken: usize,
}

impl BufRead for Lines<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken > LONGEST {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        // The second byte tells a CRLF from a CR.
        self.source.peek(2).map_err(io::Error::other)
    }

    fn consume(&mut self, bytes: usize) {
        let ready = self.source.ready();
        let ends_line = |&at: &usize| {
            ready[at] == b'\n' || ready.get(at + 1).is_some_and(|&next| next != b'\n')
        };
        let lines = memchr::memchr2_iter(b'\n', b'\r', &ready[..bytes])
            .filter(ends_line)
            .count();
        self.source.consume(bytes, lines as u64);
        self.taken += bytes;
    }
}

impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.fill_buf()?.read(buffer)?;
        self.consume(bytes);
        Ok(bytes)
    }
}
