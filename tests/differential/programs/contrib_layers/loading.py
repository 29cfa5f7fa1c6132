import probe
import tensorflow as tf
from arrays import fixed, show

framework = tf.contrib.framework
whole = framework.model_variable("net/whole", [2, 2])
parts = framework.model_variable("net/parts", [4, 2], partitioner=tf.fixed_size_partitioner(2))
with tf.Session() as session:
    probe.fill(session)
    probe.restore_old_checkpoint(session)
    stored = tf.global_variables()
    new = framework.variable("new", [2, 2], initializer=tf.zeros_initializer())
    print(framework.list_variables(checkpoint_dir=probe.CHECKPOINT))
    print([framework.get_variable_full_name(variable) for variable in stored])
    show("stored", framework.load_variable(probe.CHECKPOINT, "net/whole"))

    probe.initialize(session)
    framework.assign_from_checkpoint_fn(probe.CHECKPOINT, [whole, new], True)(session)
    framework.assign_from_checkpoint_fn(probe.CHECKPOINT, list(parts))(session)
    show("by function", session.run(tf.global_variables()))
    print(framework.assign_from_checkpoint_fn(probe.CHECKPOINT, [new], ignore_missing_vars=True))

    probe.initialize(session)
    renamed = {"net/whole": new, "net/parts": list(parts)}
    session.run(*framework.assign_from_checkpoint(probe.CHECKPOINT, renamed))
    show("by feed", session.run([new, *parts]))
    framework.assign_from_values_fn({"net/whole": fixed("values", [4])})(session)
    show("by value", session.run(whole))

nest = framework.nest
print(nest.is_sequence({}), nest.map_structure(abs, {"a": [-1]}), nest.flatten_up_to([0], [[1, 2]]))
with tf.name_scope("outer"):
    print(framework.get_name_scope(), framework.smart_cond(True, lambda: 1, lambda: 2))
