# This file is kept out of the package's root, where npm would take it as an order to rebuild at install.
{
  "targets": [
    {
      "target_name": "gpu",
      "sources": ["addon.cc", "background.cc", "context.cc", "copy.cc", "launch.cc", "process.cc", "thread_pool.cc"],
      "include_dirs": ["<!(node -p \"require('node-addon-api').include_dir\")"],
      "defines": [
        "NAPI_VERSION=8",
        "NAPI_CPP_EXCEPTIONS",
        "NODE_ADDON_API_DISABLE_DEPRECATED",
        "NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS",
      ],
      "cflags!": ["-fno-exceptions", "-O3"],
      "cflags_cc!": ["-fno-exceptions"],
      "cflags_cc": ["-O2", "-Wall", "-Wextra", "-Werror", "-fvisibility=hidden"],
      # nodelete: a background call may outlive the worker thread that loaded the addon.
      "ldflags": ["-Wl,-z,nodelete"],
      "libraries": ["-ldl"],
    }
  ]
}
