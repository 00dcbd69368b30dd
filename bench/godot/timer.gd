# Prints the median time of a frame, and quits. FRAMES comes from the environment.
extends Node

const WARM_UP = 3
var times = []
var last = 0

func _process(_delta):
	var now = OS.get_ticks_usec()
	times.append((now - last) / 1000.0)
	last = now
	if times.size() == WARM_UP + int(OS.get_environment("FRAMES")):
		var timed = times.slice(WARM_UP, times.size() - 1)
		timed.sort()
		print(to_json({"frame_ms": {"median": timed[timed.size() / 2]}}))
		get_tree().quit()
