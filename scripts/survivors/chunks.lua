-- Streams an endless map: pooled square chunks are got ahead of the camera and released behind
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

---Returns a function to call whenever the camera may have moved. Each chunk is got at its centre,
---with `column` and `row` set: the type declares those fields, and can fill itself in `on_spawn`.
---@param name string The chunks' type.
---@param size number A chunk's side.
---@param ahead number How far beyond the view the map reaches.
---@return fun()
function chunks.stream(name, size, ahead)
  assert(size > 0 and ahead >= 0, "chunks.stream: size must be above 0, and ahead 0 or more")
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
          local x, y = (column + 0.5) * size, (row + 0.5) * size
          pool.get(name, { x = x, y = y, column = column, row = row })
        end
      end
    end
  end

  return function()
    local x1, x2 = span(camera.x, game.width / 2 / camera.zoom + ahead, size)
    local y1, y2 = span(camera.y, game.height / 2 / camera.zoom + ahead, size)
    local moved = x1 ~= left or x2 ~= right or y1 ~= top or y2 ~= bottom
    left, right, top, bottom = x1, x2, y1, y2
    -- The count is short after a restart, which releases every chunk.
    if moved or pool.count(name) ~= (x2 - x1 + 1) * (y2 - y1 + 1) then refill() end
  end
end

return chunks
