-- Streams an endless map: pooled square chunks are spawned ahead of the camera and released behind
-- it. It needs no other file, so any game can copy it.
local chunks = {}

---The first and last chunk that a span touches.
---@param centre number
---@param reach number
---@param size number
---@return integer first
---@return integer last
local function span(centre, reach, size)
  return math.floor((centre - reach) / size), math.floor((centre + reach) / size)
end

---@param ok boolean
---@param message string
local function check(ok, message)
  if not ok then error("chunks.stream: " .. message, 3) end
end

---Refuses a pool that would be too small at some place, so that the fault shows before play.
---@param name string
---@param size number
---@param reach_x number
---@param reach_y number
local function check_room(name, size, reach_x, reach_y)
  local most = (math.ceil(2 * reach_x / size) + 1) * (math.ceil(2 * reach_y / size) + 1)
  local max = pool.stats(name).max
  if max >= most then return end
  local message = "chunks.stream: this view needs up to %.0f chunks, but type '%s' has max = %d"
  error(message:format(most, name, max), 3)
end

---@param name string
---@param fields table
local function get(name, fields)
  local ok, failure = pcall(pool.get, name, fields)
  if ok then return end
  local text = tostring(failure)
  if text:find("unknown field 'column'") or text:find("unknown field 'row'") then
    error(("chunks.stream: type '%s' needs fields = { column = 0, row = 0 }"):format(name), 4)
  end
  error(failure, 0)
end

---Returns a function to call whenever the camera may have moved. Each chunk spawns at its centre,
---with `column` and `row` set: the type declares those fields, and can fill itself in `on_spawn`.
---@param name string The chunks' type.
---@param size number A chunk's side.
---@param ahead number How far beyond the view the map reaches.
---@param origin? {x: number, y: number} Where (0, 0) is on the map, if the game shifts its world.
---@return fun()
function chunks.stream(name, size, ahead, origin)
  check(type(name) == "string", "name must be the name of the chunks' type")
  check(type(size) == "number" and size > 0 and size < math.huge, "size must be a number above 0")
  check(type(ahead) == "number" and ahead >= 0 and ahead < math.huge,
    "ahead must be a number, 0 or more")
  origin = origin or { x = 0, y = 0 }
  check(type(origin) == "table" and type(origin.x) == "number" and type(origin.y) == "number",
    "origin must be a table with x and y")
  local left, right, top, bottom = 0, 0, 0, 0

  local function refill()
    local kept, columns = {}, right - left + 1
    for chunk in pool.each(name) do
      local column, row = chunk.column, chunk.row
      if column < left or column > right or row < top or row > bottom then
        pool.release(chunk)
      else
        kept[row * columns + column] = true
      end
    end
    for row = top, bottom do
      for column = left, right do
        if not kept[row * columns + column] then
          local x, y = (column + 0.5) * size - origin.x, (row + 0.5) * size - origin.y
          get(name, { x = x, y = y, column = column, row = row })
        end
      end
    end
  end

  return function()
    local reach_x = game.width / 2 / camera.zoom + ahead
    local reach_y = game.height / 2 / camera.zoom + ahead
    local x1, x2 = span(origin.x + camera.x, reach_x, size)
    local y1, y2 = span(origin.y + camera.y, reach_y, size)
    local moved = x1 ~= left or x2 ~= right or y1 ~= top or y2 ~= bottom
    -- The count is short after a restart, which releases every chunk.
    if not moved and pool.count(name) == (x2 - x1 + 1) * (y2 - y1 + 1) then return end
    check_room(name, size, reach_x, reach_y)
    left, right, top, bottom = x1, x2, y1, y2
    refill()
  end
end

return chunks
