-- A script's tokens, and its functions as trees of statements, with their places in the bytecode.

---@type quiver.Core
local core = ...

local spans = core.part("reload/spans")

---A run of tokens.
---@class quiver.Span
---@field first integer
---@field last integer
---@field outline quiver.Outline

---One text of one file.
---@class quiver.Outline
---@field file string
---@field version string
---@field chunk function
---@field tokens string[]
---@field lines integer[] by token
---@field is_word table<integer, boolean?> by token: a name or a literal
---@field names table<integer, quiver.Local|false?> by token: the local that it names, or a global
---@field calls table<integer, boolean?> by the token that ends what is called
---@field function_at table<integer, quiver.Function?> by its first token
---@field functions quiver.Function[] by number; the first is the top level

---From the bracket before the parameters to the `end`.
---@class quiver.Function: quiver.Span
---@field number integer
---@field line integer
---@field parent quiver.Function?
---@field statement quiver.Statement? the parent's, in which it is written
---@field children quiver.Function[]
---@field body quiver.Block
---@field statements quiver.Statement[] at any depth, in the order of writing
---@field locals quiver.Local[] its parameters
---@field outer table<string, quiver.Local?> the other functions' locals that it uses
---@field successor quiver.Function? what it is in the newest text
---@field predecessor boolean? whether it is some older function's successor
---@field is_replaced boolean? whether its text is no longer the file's
---@field runs "once"|"often"|nil in how many ticks it has been called, in any version
---@field ran_as string? its statements when it last ran, if that was in an older version
---@field match quiver.Match? the last that was worked out for it

---@class quiver.Block
---@field owner quiver.Statement?
---@field first integer token
---@field last integer
---@field start integer pc
---@field [integer] quiver.Statement

---@class quiver.Statement: quiver.Span
---@field kind string its keyword, or "call" or "assignment"
---@field line integer
---@field start integer pc
---@field stop integer the pc after its last
---@field block quiver.Block
---@field index integer
---@field blocks quiver.Block[]
---@field locals quiver.Local[] that it declares; a loop's hidden state comes first
---@field head string[] its tokens, less those of the blocks and functions in it
---@field head_places integer[] where those are
---@field values quiver.Span[] the expressions of a `local` or a numeric `for`

---@class quiver.Local
---@field name string
---@field id table the same for each version of this declaration
---@field fn quiver.Function
---@field statement quiver.Statement? none for a parameter
---@field register integer? from 1; none for a constant that is compiled in
---@field value quiver.Span? its initial value
---@field is_old boolean? whether the text before had it too
---@field is_assigned boolean?
---@field users table<quiver.Statement, boolean?> statements of its own function
---@field capturers table<quiver.Function, boolean?> children of its function that use it
---@field is_read_here boolean? by its own function

local KEYWORDS = {}
for word in ("if while do for repeat function local :: return break goto ;"):gmatch("%S+") do
  KEYWORDS[word] = true
end

---The expressions after the `=` of a `local` or a numeric `for`.
---@param statement quiver.Statement
---@return quiver.Span[]
local function split_values(statement)
  local outline, body = statement.outline, statement.blocks[1]
  local last = body and body.first - 2 or statement.last
  for at = statement.first, last do
    local token = outline.tokens[at]
    if token == "=" then return spans.split(outline, at + 1, last) end
    if token == "in" or token == "function" then break end
  end
  return {}
end

---@param statement quiver.Statement
local function describe(statement)
  local tokens = statement.outline.tokens
  local word = tokens[statement.first]
  statement.kind = KEYWORDS[word] and word or statement.kind
  statement.line = statement.outline.lines[statement.first]
  if word == "local" or word == "for" then statement.values = split_values(statement) end
  if word ~= "local" then return end
  for at, declared in ipairs(statement.locals) do
    declared.value = statement.values[at]
  end
end

---@param file string
---@param text string
---@return quiver.Outline
return function(file, text)
  local tokens = {}
  local outline = {
    file = file, version = core.version_of(file, text), tokens = tokens, lines = {},
    is_word = {}, names = {}, calls = {}, function_at = {}, functions = {},
  }
  local scope, on = {}, {}
  local fn, block, statement
  local suspended = {} -- for each function that is open, the block and statement around it

  local function add_token(line, token, is_word)
    local at = #tokens + 1
    tokens[at], outline.lines[at], outline.is_word[at] = token, line, is_word
    if not statement then return end
    statement.head[#statement.head + 1], statement.head_places[#statement.head + 1] = token, at
  end

  function on.word(_, line, word) add_token(line, word, true) end
  function on.symbol(_, line, quoted) add_token(line, quoted:sub(2, -2)) end
  function on.literal(_, line, value)
    add_token(line, (("%q"):format(value):gsub("\\\n", "\\n")), true)
  end

  on["function"] = function(_, line)
    local opened = {
      outline = outline, first = #tokens + 1, number = #outline.functions + 1, line = line,
      parent = fn, statement = statement, children = {}, statements = {}, locals = {}, outer = {},
    }
    if fn then fn.children[#fn.children + 1], outline.function_at[opened.first] = opened, opened end
    outline.functions[opened.number], suspended[opened] = opened, block
    fn, block, statement = opened, nil, nil
  end

  function on.end_function()
    fn.last = #tokens
    fn, block, statement = fn.parent, suspended[fn], fn.statement
  end

  function on.block(pc)
    block = { owner = statement, start = pc, first = #tokens + 1 }
    if statement then statement.blocks[#statement.blocks + 1] = block else fn.body = block end
  end

  function on.end_block()
    block.last = #tokens
    block = block.owner and block.owner.block
  end

  local open = {}
  function on.statement(pc)
    open[#open + 1] = statement or false
    statement = {
      outline = outline, first = #tokens + 1, start = pc, kind = "call", block = block,
      index = #block + 1, blocks = {}, locals = {}, head = {}, head_places = {}, values = {},
    }
    block[#block + 1], fn.statements[#fn.statements + 1] = statement, statement
  end

  function on.end_statement(pc)
    statement.last, statement.stop = #tokens, pc
    describe(statement)
    statement = table.remove(open) or nil
  end

  on["local"] = function(_, _, name, register)
    local declared = {
      name = name, id = {}, fn = fn, statement = statement, users = {}, capturers = {},
      register = register > 0 and register or nil,
    }
    table.insert((statement or fn).locals, declared)
    scope[#scope + 1] = declared
  end

  function on.end_locals(_, _, _, count)
    for _ = 1, count do scope[#scope] = nil end
  end

  local function use(name)
    local at = #scope
    while at > 0 and scope[at].name ~= name do at = at - 1 end
    local used, user, where = scope[at], fn, statement
    if not used then return false end
    used.is_read_here = used.is_read_here or user == used.fn
    while user ~= used.fn do
      user.outer[name], used.capturers[user] = used, user.parent == used.fn or nil
      user, where = user.parent, user.statement
    end
    used.users[where] = true
    return used
  end

  function on.name(_, _, name)
    local used = use(name)
    outline.names[#tokens] = used
    if not used then use("_ENV") end
    if used and tokens[#tokens - 1] == "function" then used.is_assigned = true end
  end

  function on.assign()
    statement.kind = "assignment"
    local target = outline.names[#tokens]
    if target then target.is_assigned = true end
  end

  function on.call() outline.calls[#tokens] = true end

  outline.chunk = core.outline(function(event, ...) on[event](...) end, text, file)
  core.mark_chunk(outline.chunk, outline.version)
  return outline --[[@as quiver.Outline]]
end
