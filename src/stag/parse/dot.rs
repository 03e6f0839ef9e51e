//! A parser for Graphviz's DOT language, which the entities file is written in.
//!
//! Subgraphs can contain subgraphs, so we cannot read the file line by line. We use recursive
//! descent: each rule of the grammar is one function, and where a rule mentions another rule, the
//! function calls that rule's function. The next token (the lookahead) decides which way to go.
//! `dot_tokens.rs` makes the tokens.
//!
//! These are the calls for `digraph { subgraph paths { lawn -> shed } }`:
//!
//! ```text
//! function                     tokens that it reads
//! parse                        digraph
//!   body                       {
//!     statement
//!       endpoint               subgraph
//!         body                 paths {          <- `body` again: this is the recursion
//!           statement
//!             endpoint         lawn             (through `node_id`)
//!             edge_operator    ->
//!             edges
//!               endpoint       shed
//!         (end of inner body)  }
//!   (end of outer body)        }
//! ```
//!
//! The result is a tree: a `Graph` that holds a `Subgraph` named "paths", which holds one `Edges`.

use super::cursor::Cursor;
use super::dot_tokens::{self, Token};
use super::{ParseResult, Position};

/// A whole file.
#[derive(Debug, PartialEq)]
pub struct Document {
    /// Whether it is a `digraph`, whose edges go one way.
    pub directed: bool,
    pub graph: Graph,
}

/// A graph or subgraph. Two subgraphs with the same name are not merged.
#[derive(Debug, PartialEq)]
pub struct Graph {
    pub name: Option<String>,
    pub position: Position,
    pub statements: Vec<Statement>,
}

impl Graph {
    /// The nodes directly inside this graph.
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.statements
            .iter()
            .filter_map(|statement| match statement {
                Statement::Node(node) => Some(node),
                _ => None,
            })
    }

    /// The subgraphs directly inside this graph.
    pub fn subgraphs(&self) -> impl Iterator<Item = &Graph> {
        self.statements
            .iter()
            .filter_map(|statement| match statement {
                Statement::Subgraph(subgraph) => Some(subgraph),
                _ => None,
            })
    }

    /// The name in lower case. It is empty if the graph has no name.
    pub fn lower_case_name(&self) -> String {
        self.name.as_deref().unwrap_or_default().to_lowercase()
    }
}

/// A statement that adds something to a graph. A statement that only sets defaults, such as
/// `node [shape = box]`, is parsed but not kept.
#[derive(Debug, PartialEq)]
pub enum Statement {
    Node(Node),
    Subgraph(Graph),
    /// A chain such as `a -> b -> c`. It has two or more endpoints.
    Edges(Vec<Endpoint>),
}

/// One end of an edge: a subgraph, or a list of nodes such as `a, b`.
pub type Endpoint = Vec<Statement>;

/// A node's name, and the attributes given with it.
#[derive(Debug, PartialEq)]
pub struct Node {
    pub name: String,
    pub position: Position,
    pub attributes: Vec<Attribute>,
}

impl Node {
    /// Whether this node has an attribute with this key, ignoring case.
    pub fn has_attribute(&self, key: &str) -> bool {
        let has_key = |attribute: &Attribute| attribute.key.eq_ignore_ascii_case(key);
        self.attributes.iter().any(has_key)
    }
}

/// One `key = value` between square brackets.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub key: String,
    pub value: String,
}

/// The most nodes in a list such as `a, b [x = 1]`. Each node gets its own copy of the attributes,
/// so a list with no limit could fill the memory.
const MAX_NODES_IN_LIST: usize = 20;

/// The parser, with one token of lookahead.
struct Parser<'a> {
    cursor: Cursor<'a>,
    /// The next token, which no rule has used yet.
    token: Token,
    /// Where that token starts.
    position: Position,
    directed: bool,
}

/// `graph : 'strict'? ( 'graph' | 'digraph' ) ID? '{' stmt_list '}'`
pub fn parse(text: &str) -> ParseResult<Document> {
    let mut cursor = Cursor::new(text);
    let (token, position) = dot_tokens::next(&mut cursor)?;
    let mut parser = Parser {
        cursor,
        token,
        position,
        directed: false,
    };
    parser.accept("strict")?;
    parser.directed = parser.accept("digraph")?;
    if !parser.directed && !parser.accept("graph")? {
        return parser.unexpected("`digraph`");
    }
    let graph = parser.body(position, 1)?;
    if parser.token != Token::End {
        return parser.unexpected("the end of the file");
    }
    let directed = parser.directed;
    Ok(Document { directed, graph })
}

impl Parser<'_> {
    /// `ID? '{' stmt_list '}'`, where `stmt_list : ( stmt ';'? )*`
    fn body(&mut self, position: Position, depth: usize) -> ParseResult<Graph> {
        position.check_depth(depth)?;
        let name = self.optional_id()?;
        let opening_brace = self.position;
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.accept("}")? {
            if self.token == Token::End {
                return opening_brace.error("this `{` is never closed by `}`");
            }
            self.statement(&mut statements, depth)?;
            while self.accept(";")? {}
        }
        Ok(Graph {
            name,
            position,
            statements,
        })
    }

    /// `stmt : attr_stmt | ID '=' ID | node_stmt | edge_stmt | subgraph`
    fn statement(&mut self, statements: &mut Vec<Statement>, depth: usize) -> ParseResult<()> {
        if self.accept("graph")? || self.accept("node")? || self.accept("edge")? {
            if self.token != Token::Symbol("[") {
                return self.unexpected("`[` after this keyword (as a name, it needs quotes)");
            }
            // These are defaults for drawing, which a game does not need.
            self.attributes()?;
            return Ok(());
        }
        // The other kinds all start the same way. The token after the first endpoint tells them apart.
        let mut items = self.endpoint(depth)?;
        if matches!(items[..], [Statement::Node(_)]) && self.accept("=")? {
            // A setting such as `splines = ortho`, which is also only for drawing.
            self.id()?;
            return Ok(());
        }
        if self.edge_operator()? {
            items = vec![self.edges(items, depth)?];
        }
        let attributes = self.attributes()?;
        for mut item in items {
            if let Statement::Node(node) = &mut item {
                node.attributes.clone_from(&attributes);
            }
            statements.push(item);
        }
        Ok(())
    }

    /// `edge_stmt : endpoint ( edgeop endpoint )+`, from just after the first `edgeop`
    fn edges(&mut self, first: Endpoint, depth: usize) -> ParseResult<Statement> {
        let mut chain = vec![first, self.endpoint(depth)?];
        while self.edge_operator()? {
            chain.push(self.endpoint(depth)?);
        }
        Ok(Statement::Edges(chain))
    }

    /// `edgeop : '->'` in a digraph, and `'--'` in a graph. Returns whether there was one.
    fn edge_operator(&mut self) -> ParseResult<bool> {
        let right = if self.directed { "->" } else { "--" };
        let wrong = if self.directed { "--" } else { "->" };
        if self.token == Token::Symbol(wrong) {
            return self.unexpected(&format!("`{right}` in this kind of graph"));
        }
        self.accept(right)
    }

    /// `endpoint : node_id ( ',' node_id )* | ( 'subgraph' ID? )? '{' stmt_list '}'`
    fn endpoint(&mut self, depth: usize) -> ParseResult<Endpoint> {
        let position = self.position;
        if self.accept("subgraph")? || self.token == Token::Symbol("{") {
            return Ok(vec![Statement::Subgraph(self.body(position, depth + 1)?)]);
        }
        let mut nodes = vec![self.node_id()?];
        while self.accept(",")? {
            if nodes.len() == MAX_NODES_IN_LIST {
                return position.error(format!(
                    "this list has more than {MAX_NODES_IN_LIST} names; use `{{ a b }}`"
                ));
            }
            nodes.push(self.node_id()?);
        }
        Ok(nodes)
    }

    /// `node_id : ID ( ':' ID )? ( ':' ID )?`
    fn node_id(&mut self) -> ParseResult<Statement> {
        let position = self.position;
        let name = self.id()?;
        // In `a:port:north`, the last two parts only say where to draw an arrow. Skip them.
        for _ in 0..2 {
            if self.accept(":")? {
                self.id()?;
            }
        }
        Ok(Statement::Node(Node {
            name,
            position,
            attributes: Vec::new(),
        }))
    }

    /// `attr_list : ( '[' ( ID '=' ID ( ';' | ',' )? )* ']' )*`
    fn attributes(&mut self) -> ParseResult<Vec<Attribute>> {
        let mut attributes = Vec::new();
        while self.accept("[")? {
            while !self.accept("]")? {
                let Some(key) = self.optional_id()? else {
                    return self.unexpected("an attribute or `]`");
                };
                self.expect("=")?;
                let value = self.id()?;
                attributes.push(Attribute { key, value });
                // The separator is optional.
                if !self.accept(";")? {
                    self.accept(",")?;
                }
            }
        }
        Ok(attributes)
    }

    /// Reads an `ID`, which must come next.
    fn id(&mut self) -> ParseResult<String> {
        match self.optional_id()? {
            Some(text) => Ok(text),
            None => self.unexpected("a name"),
        }
    }

    /// Reads an `ID` if one comes next.
    fn optional_id(&mut self) -> ParseResult<Option<String>> {
        let Token::Id(text) = &mut self.token else {
            return Ok(None);
        };
        let text = std::mem::take(text);
        self.advance()?;
        Ok(Some(text))
    }

    /// Reads a symbol or keyword, which must come next.
    fn expect(&mut self, symbol: &'static str) -> ParseResult<()> {
        if self.accept(symbol)? {
            return Ok(());
        }
        self.unexpected(&format!("`{symbol}`"))
    }

    /// Reads a symbol or keyword if it comes next, and says whether it did.
    fn accept(&mut self, symbol: &'static str) -> ParseResult<bool> {
        let found = self.token == Token::Symbol(symbol);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    /// Moves on to the next token.
    fn advance(&mut self) -> ParseResult<()> {
        (self.token, self.position) = dot_tokens::next(&mut self.cursor)?;
        Ok(())
    }

    /// Returns an error that says what the grammar wanted, and which token came instead.
    fn unexpected<T>(&self, wanted: &str) -> ParseResult<T> {
        self.position
            .error(format!("expected {wanted}, found {}", self.token))
    }
}
