"""Keeps every module and name of an earlier release importable. No living code depends on it.

The `.toml` files here say where things went, in three tables:

    [modules]    "old.module" = "new.module"
    [names]      "module.as.it.is.called.now:old_name" = "new.module:new_name"
                 "module.as.it.is.called.now:Class.old_method" = "new.module:function"
    [arguments]  "old.package" = { old_argument = "new_argument" }

Code that the product no longer calls lives in the modules beside them, and still works.
"""
