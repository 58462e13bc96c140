// Sources include this out of habit; the kernel language is already there.
#pragma once
