/** S3 buckets as stores. */
@NullMarked
package io.flatbed.plugin.s3;

import org.jspecify.annotations.NullMarked;
