//! A depth-first search that yields the nodes behind a node before the node itself.
//!
//! This is Gabow's path-based algorithm for strongly connected components (SCCs). It uses an explicit stack,
//! so a long chain of boxes cannot overflow the call stack.

/// Marks a node that the search has not reached.
const UNVISITED: u32 = u32::MAX;
/// Marks a node that has been yielded.
const DONE: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug)]
enum Visit {
    Enter(usize),
    Leave(usize),
}

/// The state of a search over nodes numbered from zero. Its buffers are reused from one search to the next.
#[derive(Debug, Default)]
pub(crate) struct SccSearch {
    /// For each node: [`UNVISITED`], [`DONE`], or its index in `open`.
    marks: Vec<u32>,
    /// The nodes entered and not yet yielded.
    open: Vec<usize>,
    /// The indices in `open` at which a component begins.
    component_starts: Vec<u32>,
    steps: Vec<Visit>,
    behind: Vec<usize>,
}

impl SccSearch {
    pub(crate) fn reset(&mut self, node_count: usize) {
        self.marks.clear();
        self.marks.resize(node_count, UNVISITED);
    }

    pub(super) fn is_done(&self, node: usize) -> bool {
        self.marks[node] == DONE
    }

    /// Marks a node as yielded without visiting the nodes behind it. Returns true if it had not been yielded.
    pub(super) fn mark_done(&mut self, node: usize) -> bool {
        std::mem::replace(&mut self.marks[node], DONE) != DONE
    }

    /// Yields the nodes behind `root` and then `root` itself, skipping those already yielded. Each call of
    /// `yield_component` gets one component: a single node, or a set of nodes that form cycles.
    ///
    /// `list_behind` must append the nodes directly behind the given node. It may omit those already yielded.
    pub(crate) fn visit(
        &mut self,
        root: usize,
        mut list_behind: impl FnMut(&Self, usize, &mut Vec<usize>),
        mut yield_component: impl FnMut(&[usize]),
    ) {
        let mut behind = std::mem::take(&mut self.behind);
        self.steps.push(Visit::Enter(root));
        while let Some(step) = self.steps.pop() {
            match step {
                Visit::Enter(node) if self.marks[node] == UNVISITED => {
                    self.marks[node] = self.open.len() as u32;
                    self.component_starts.push(self.marks[node]);
                    self.open.push(node);
                    self.steps.push(Visit::Leave(node));
                    list_behind(self, node, &mut behind);
                    self.steps.extend(behind.drain(..).rev().map(Visit::Enter));
                }
                // Reaching an open node again closes a cycle, so all later components merge into that node's.
                Visit::Enter(node) => {
                    while self.component_starts.pop_if(|start| *start > self.marks[node]).is_some() {}
                }
                Visit::Leave(node) => {
                    if let Some(start) = self.component_starts.pop_if(|start| *start == self.marks[node]) {
                        yield_component(&self.open[start as usize..]);
                        for member in self.open.drain(start as usize..) {
                            self.marks[member] = DONE;
                        }
                    }
                }
            }
        }
        self.behind = behind;
    }
}
