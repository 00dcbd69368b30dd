# The stress workload on Godot's Particles2D. Run it with --fixed-fps 60.
# COUNT comes from the environment. It is spared the blur and the fade.
extends Particles2D

func _ready():
	process_material = preload("motion.gd").of(Vector3(960, 540, 0), 8)
	process_material.flag_disable_z = true
	material = CanvasItemMaterial.new()
	material.blend_mode = CanvasItemMaterial.BLEND_MODE_ADD
	position = Vector2(960, 540)
	visibility_rect = Rect2(-960, -540, 1920, 1080)
	lifetime = 4
	explosiveness = 1
	amount = int(OS.get_environment("COUNT"))
	add_child(preload("timer.gd").new())
