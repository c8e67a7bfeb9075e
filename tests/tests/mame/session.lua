-- Works MAME's own controls and takes snapshots, as the tables in front of this script say.
-- Controls are found by MAME's names for them, so which port and bit they reach is up to MAME.

local machine = manager.machine
local switches = { Up = "UP", Down = "DOWN", Left = "LEFT", Right = "RIGHT", ["Button 1"] = "TRIGGER" }
local arrows = { ["↑"] = "up", ["↓"] = "down" }

local fields = {}
for tag, port in pairs(machine.ioport.ports) do
  for name, field in pairs(port.fields) do
    if tag:find("KEYPAD") then
      local legend = name:match("^[^ ]+")
      fields["key " .. (arrows[legend] or legend)] = field
    elseif tag:find("HANDLE") then
      fields[tag:match("%d") .. " " .. switches[name:sub(4)]] = field
    elseif tag:find("KNOB") then
      fields[tag:match("%d") .. " KNOB"] = field
    elseif light_pen and tag:find("lightpen") then
      field:set_value(tag:find("TRIGGER") and 1 or field.mask // 2)
    end
  end
end

local frame = 0
emu.register_frame_done(function()
  frame = frame + 1
  if snapshots[frame] then
    machine.screens[":screen"]:snapshot(frame .. ".png")
    local file = assert(io.open(frame .. ".ram", "wb"))
    file:write(machine.devices[":maincpu"].spaces["program"]:read_range(0x4000, 0x4FFF, 8))
    file:close()
  end
  if inputs[frame] then
    for name, field in pairs(fields) do
      field:set_value(inputs[frame][name] or 0)
    end
  end
end)
