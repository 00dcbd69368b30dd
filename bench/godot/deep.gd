# The stress-3d workload on Godot's Particles, as unlit points of one pixel, which are its cheapest.
extends Particles

func _ready():
	get_viewport().usage = Viewport.USAGE_3D_NO_EFFECTS
	process_material = preload("motion.gd").of(Vector3(800, 450, 300), -8)

	var look = SpatialMaterial.new()
	look.flags_unshaded = true
	look.flags_use_point_size = true
	look.vertex_color_use_as_albedo = true
	look.params_blend_mode = SpatialMaterial.BLEND_MODE_ADD
	var arrays = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PoolVector3Array([Vector3()])
	var point = ArrayMesh.new()
	point.add_surface_from_arrays(Mesh.PRIMITIVE_POINTS, arrays)
	point.surface_set_material(0, look)
	draw_pass_1 = point
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	visibility_aabb = AABB(Vector3(-1000, -1000, -1000), Vector3(2000, 2000, 2000))
	lifetime = 4
	explosiveness = 1
	amount = int(OS.get_environment("COUNT"))

	var camera = Camera.new()
	camera.fov = 40
	camera.far = 5000
	camera.translation = Vector3(0, 0, 1484)
	add_child(camera)
	add_child(preload("timer.gd").new())
